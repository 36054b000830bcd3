import { readFileSync } from "node:fs";
import { parseObject, unwrap } from "@kubets/apimachinery";
import { expect, it } from "vitest";
import { recordResource } from "./record.js";

it("has deploy/crd.yaml current (the README says how to write it)", () => {
  const file = readFileSync(new URL("../deploy/crd.yaml", import.meta.url));
  expect(unwrap(parseObject(file))).toEqual(recordResource.crd);
});
