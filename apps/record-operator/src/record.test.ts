import { toYaml } from "@kubets/apimachinery";
import { expect, it } from "vitest";
import { recordResource } from "./record.js";

it("has deploy/crd.yaml current (run vitest with --update to write it)", async () => {
  await expect(toYaml(recordResource.crd)).toMatchFileSnapshot("../deploy/crd.yaml");
});
