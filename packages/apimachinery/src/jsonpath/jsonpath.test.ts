import fc from "fast-check";
import * as E from "fp-ts/lib/Either.js";
import { expect, test } from "vitest";
import { unwrap } from "../index.js";
import { joined, runs } from "../serialization/testing/samples.js";
import { compileJsonPath, compileRelaxedJsonPath } from "./jsonpath.js";

const data = JSON.parse(
  '{"items": [{"n": 1, "l": []}, {"n": 2, "l": ["x"]}], "a.b": "c", "__proto__": 1}',
);
const find = (template, options) =>
  E.flatMap(compileJsonPath(template), (path) => path.find(data, options));

test.each([
  ["n={.items[*].n}", [["n="], [1, 2]]],
  ["{range .items[?(@.n > 1)]}{.n}{end}", [[2]]],
  ["{.items[*].l[*]}", [["x"]]],
  ["{.a\\.b}{.__proto__}{.constructor}", [["c"], [1], []]],
])("%s", (template, found) => expect(unwrap(find(template))).toEqual(found));

test("a missing key can be an error", () => {
  expect(find("{.nope}", { allowMissingKeys: false }).left.message).toBe("nope is not found");
});

test.each(["items[0].n", ".items[0].n", "{items[0].n}", "{.items[0].n}"])(
  "%s is a relaxed path",
  (path) => {
    expect(unwrap(unwrap(compileRelaxedJsonPath(path)).find(data))).toEqual([[1]]);
  },
);

test("nesting and work have limits", () => {
  expect(find("{range @}".repeat(101)).left.message).toMatch(/nested more than 100/);
  const nested = JSON.parse(`${"[".repeat(9)}${"]".repeat(9)}`);
  const path = unwrap(compileJsonPath(`{${"[0,0,0,0,0,0,0,0,0,0]".repeat(8)}}`));
  expect(path.find(nested).left.message).toMatch(/visits more than/);
});

test("any text gives results or one of our errors", () => {
  const pieces = [
    ..."{}.[]*@$,:'\"\\ 0-)",
    "{.items",
    "..",
    "[?(@.n",
    "==",
    "{range ",
    "{end}",
    "n",
  ];
  fc.assert(
    fc.property(joined(pieces, 10), (template) => {
      const result = find(template);
      return E.isRight(result) || result.left.cause.constructor === Error;
    }),
    runs(2000),
  );
});
