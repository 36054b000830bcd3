import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseDocuments, parseJson, unwrap } from "@kubets/apimachinery";
import { corpus, hasControlPlane, startControlPlane } from "@kubets/control-plane";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { storedObjects } from "../harness/stored-objects.js";
import { kubectl } from "../harness/tools.js";
import { serveSandbox } from "./served-sandbox.js";

/** The kubectl commands that the corpus records, with their exit codes on a real server. */
function recordedRuns(mode) {
  const [header, ...rows] = readFileSync(join(corpus, "apps/kubectl.tsv"), "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split("\t"));
  return rows
    .map((row) => Object.fromEntries(header.map((name, index) => [name, row[index] ?? ""])))
    .filter((run) => run.mode === mode);
}

async function pathsOf(server, folder, namespace) {
  const objects = readdirSync(folder)
    .flatMap((file) => parseDocuments(readFileSync(join(folder, file))))
    .flatMap((document) => unwrap(document).value.items ?? [unwrap(document).value]);
  const paths = [];
  for (const { apiVersion, kind, metadata } of objects) {
    const root = apiVersion === "v1" ? "/api/v1" : `/apis/${apiVersion}`;
    const { resources } = unwrap(parseJson((await server.request(root)).body));
    const { name, namespaced } = resources.find((resource) => resource.kind === kind);
    const scope = namespaced ? `/namespaces/${metadata.namespace || namespace}` : "";
    paths.push(`${root}${scope}/${name}/${metadata.name}`);
  }
  return paths;
}

describe.skipIf(!hasControlPlane || !corpus).each(["client", "server"])(
  "kubectl's %s-side apply of public applications",
  (mode) => {
    const runs = corpus ? recordedRuns(mode) : [];
    // kube-prometheus installs these CRDs server-side itself, and so must come after them.
    const apps = [...new Set(runs.map(({ app }) => app))].sort().reverse();
    let sandbox;
    let real;

    beforeAll(async () => {
      [sandbox, real] = await Promise.all([serveSandbox(), startControlPlane()]);
    });
    afterAll(() => Promise.all([sandbox?.stop(), real?.stop()]));

    async function play(server, run, paths) {
      const call = (line, ...more) =>
        kubectl([...line.split(" ").slice(1), ...more], { cwd: corpus, env: server.env });
      if (run.namespace_first && run.step === "old") {
        await call(`kubectl create namespace ${run.namespace_first}`);
      }
      if (run.run_before) {
        expect((await call(run.run_before, "--force-conflicts")).exitCode).toBe(0);
        await call("kubectl wait --for=condition=Established crd --all");
      }
      // kubectl parses an OpenAPI document for each object, which takes minutes where they are large.
      const isSlow = server === real || /argo-cd|kube-prometheus/.test(run.app);
      const quicker = isSlow && mode === "client" ? ["--openapi-patch=false"] : [];
      const result = await call(run.command, ...quicker);
      const stored = await Promise.all((await paths()).map((path) => storedObjects(server, path)));
      return { ...result, stored: stored.map(([object]) => object) };
    }

    test.each(apps)(
      "%s: old, new and new again",
      async (app) => {
        for (const run of runs.filter((each) => each.app === app)) {
          const folder = join(corpus, run.command.split(" ").at(-1));
          const [ours, expected] = await Promise.all(
            [sandbox, real].map((server) =>
              play(server, run, () => pathsOf(server, folder, run.namespace_first || "default")),
            ),
          );
          expect(expected.exitCode, expected.stderr).toBe(Number(run.exit));
          expect(ours.exitCode, ours.stderr).toBe(expected.exitCode);
          expect(ours.stdout).toBe(expected.stdout);
          expect(ours.stored.filter(Boolean).length).toBeGreaterThan(0);
          expect(ours.stored).toHaveLength(expected.stored.length);
          for (const [index, object] of expected.stored.entries()) {
            const subject = `${run.step}: ${object?.kind} ${object?.metadata.name}`;
            expect(ours.stored[index], subject).toEqual(object);
          }
        }
      },
      600_000,
    );
  },
);
