import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { KubeError, unwrap } from "../errors/kube-error.js";
import { applyJsonPatch } from "./json-patch.js";
import { applyMergePatch, createMergePatch, createThreeWayMergePatch } from "./merge-patch.js";
import {
  applyStrategicPatch,
  createStrategicPatch,
  createThreeWayStrategicPatch,
} from "./strategic/strategic-patch.js";

const runs = { seed: 1, numRuns: 300 * Number(process.env.KUBETS_SCALE ?? 1) };
const merged = { "x-kubernetes-patch-strategy": "merge" };
const schema = {
  properties: { set: merged, list: { ...merged, "x-kubernetes-patch-merge-key": "name" } },
};

const keys = fc.constantFrom(
  "set",
  "list",
  "name",
  "__proto__",
  "$patch",
  "$retainKeys",
  "$setElementOrder/list",
  "$deleteFromPrimitiveList/set",
);
const { object: wild } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, 1, "hunter2", "delete", "replace"),
    fc.array(tie("value"), { maxLength: 3 }),
    tie("object"),
  ),
  object: fc.array(fc.tuple(keys, tie("value")), { maxLength: 3 }).map(Object.fromEntries),
}));
const names = fc.shuffledSubarray(["a", "b", "c", "d"], { minLength: 1 });
// Sets are sorted because Go sees no change in a list of scalars that was only put in order.
const tame = fc
  .tuple(names, names, fc.constantFrom(1, 2n ** 60n + 1n))
  .map(([set, list, size]) => ({
    set: set.toSorted(),
    list: list.map((name) => ({ name, size })),
  }));

function frozen(value) {
  if (typeof value === "object" && value !== null)
    Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

test("a two-way patch turns the original into the modified object", () => {
  fc.assert(
    fc.property(tame, tame, (original, modified) => {
      const patch = unwrap(createStrategicPatch({ original, modified, schema }));
      expect(unwrap(applyStrategicPatch(original, patch, schema))).toEqual(modified);
      expect(
        unwrap(applyMergePatch(original, unwrap(createMergePatch(original, modified)))),
      ).toEqual(modified);
    }),
    runs,
  );
});

test("no input is changed, makes a function throw, or shows in an error", () => {
  const pointer = fc
    .array(fc.oneof(keys, fc.constantFrom("0", "-", "-1")), { maxLength: 3 })
    .map((tokens) => tokens.map((token) => `/${token}`).join(""));
  const op = fc.constantFrom("add", "remove", "replace", "move", "copy", "test");
  const operations = fc.array(fc.record({ op, path: pointer, from: pointer, value: wild }), {
    maxLength: 3,
  });
  fc.assert(
    fc.property(wild, wild, wild, operations, (...inputs) => {
      const [original, modified, current, steps] = frozen(inputs);
      const results = [
        createThreeWayStrategicPatch({ original, modified, current, schema, overwrite: false }),
        createThreeWayMergePatch({ original, modified, current }),
        applyStrategicPatch(current, modified, schema),
        applyMergePatch(current, modified),
        applyJsonPatch(current, steps),
      ];
      for (const { left } of results.filter(({ _tag }) => _tag === "Left")) {
        expect(left).toBeInstanceOf(KubeError);
        expect(left.message).not.toContain("hunter2");
      }
    }),
    runs,
  );
});

test("__proto__ is an ordinary key", () => {
  const patch = JSON.parse('{"__proto__":{"a":1}}');
  const added = applyJsonPatch({}, [{ op: "add", path: "/__proto__", value: { a: 1 } }]);
  for (const result of [
    applyMergePatch({}, patch),
    applyStrategicPatch({}, patch, schema),
    added,
  ]) {
    expect(JSON.stringify(unwrap(result))).toBe('{"__proto__":{"a":1}}');
  }
});

test("a conflict with another writer names the field", () => {
  const [original, modified, current] = [1, 2, 3].map((size) => ({ list: [{ name: "a", size }] }));
  const { left } = createThreeWayStrategicPatch({
    original,
    modified,
    current,
    schema,
    overwrite: false,
  });
  expect(left).toMatchObject({ reason: "PatchConflict", fieldErrors: [{ field: "list[*].size" }] });
});

test("a three-way merge patch deletes only what the manifest dropped", () => {
  const versions = { original: { a: 1 }, modified: { b: {} }, current: { a: 1, c: 3 } };
  expect(unwrap(createThreeWayMergePatch(versions))).toEqual({ a: null, b: {} });
});

describe("limits", () => {
  test("nesting", () => {
    const deep = Array.from({ length: 100_000 }).reduce((a) => ({ a }), {});
    expect(applyMergePatch({}, deep).left.message).toContain("500 levels");
  });

  test("copies that double the document", () => {
    const copies = Array.from({ length: 40 }, (_, index) => ({
      op: "copy",
      from: "/a",
      path: `/a/${index}`,
    }));
    expect(applyJsonPatch({ a: { text: "x".repeat(1000) } }, copies).left.message).toContain(
      "copies add up",
    );
  });
});
