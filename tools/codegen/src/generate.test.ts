import { readFileSync } from "node:fs";
import { join } from "node:path";
import { hasControlPlane } from "@kubets/control-plane";
import { beforeAll, describe, expect, it } from "vitest";
import { currentFiles, removedFiles, root } from "./generate.js";
import { readOldReleases } from "./old-releases.js";
import { type CurrentApi, readCurrentApi } from "./server.js";

const read = (path) => readFileSync(join(root, path), "utf8");
const stale = (files) =>
  [...files].filter(([path, text]) => read(path) !== text).map(([path]) => path);

// Another release, given as KUBEBUILDER_ASSETS or by version, rightly generates other files.
const isReference = !process.env.KUBEBUILDER_ASSETS && !process.env.KUBETS_KUBERNETES_VERSION;

describe.skipIf(!hasControlPlane || !isReference)("the committed files", () => {
  let api: CurrentApi;
  beforeAll(async () => {
    api = await readCurrentApi();
  });

  it("are what the reference server generates", () => {
    const files = currentFiles(api);
    expect(files.size).toBeGreaterThan(20);
    expect(stale(files)).toEqual([]);
  });

  // It installs and starts two more releases.
  it.runIf(process.env.KUBETS_OLD_RELEASES)("are what the old servers generate", async () => {
    const files = removedFiles(api, await readOldReleases());
    expect(files.size).toBeGreaterThan(20);
    expect(stale(files)).toEqual([]);
  });
});
