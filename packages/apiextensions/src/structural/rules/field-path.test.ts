import fc from "fast-check";
import { expect, test } from "vitest";
import { resolveFieldPath } from "./field-path.js";

const schema = {
  type: "object",
  properties: {
    tags: { type: "object", additionalProperties: { type: "string" } },
    list: { type: "array" },
  },
};
const resolve = (path, brackets = true) => {
  const result = resolveFieldPath(schema, path, { brackets });
  return result._tag === "Right" ? result.right.field : `error: ${result.left}`;
};

test.each([
  [".tags.a", "tags[a]"],
  ["['tags']['a.b\\'c']", "tags[a.b'c]"],
  ["tags", "error: expected [ or . but got: tags"],
  [".", "error: unexpected end of JSON path"],
  [".constructor", "error: does not refer to a valid field"],
  [".list[0]", "error: expected a single quoted string in brackets"],
])("%s", (path, expected) => expect(resolve(path)).toBe(expected));

test("a selectable field may not use brackets", () => {
  expect(resolve(".tags['a']", false)).toBe("error: array notation is not allowed");
});

test("any text gives a field of the schema or an error", () => {
  const path = fc.string({ unit: fc.constantFrom(".", "[", "]", "'", "\\", "tags", "a", "\n") });
  fc.assert(
    fc.property(path, (text) => /^(error: |tags|$)/.test(resolve(text))),
    { seed: 1, numRuns: Number(process.env.KUBETS_SCALE ?? 1) * 500 },
  );
});
