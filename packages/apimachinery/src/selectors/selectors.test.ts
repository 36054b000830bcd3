import fc from "fast-check";
import * as E from "fp-ts/lib/Either.js";
import { expect, test } from "vitest";
import {
  formatFieldSelector,
  formatLabelSelector,
  fromLabelSelector,
  matchesFields,
  matchesLabels,
  parseFieldSelector,
  parseLabelSelector,
  toLabelSelector,
  unwrap,
} from "../index.js";
import { runs } from "../serialization/testing/samples.js";
import { labelSelectorLike } from "./testing/samples.js";

const labels = (text) => unwrap(parseLabelSelector(text));

test.each([
  ["", true],
  ["app=web, rank > 2", true],
  ["app==web,rank<3", false],
  ["tier!=cache,tier notin (a),!tier", true],
  ["empty=,empty in (a,)", true],
  ["app>1", false],
  ["constructor", false],
])("%j matches: %s", (text, expected) => {
  expect(matchesLabels(labels(text), { app: "web", rank: "3", empty: "" })).toBe(expected);
});

test("a selector field converts both ways", () => {
  const field = {
    matchLabels: { b: "1" },
    matchExpressions: [
      { key: "a", operator: "NotIn", values: ["y", "x"] },
      { key: "c", operator: "DoesNotExist" },
    ],
  };
  const selector = unwrap(fromLabelSelector(field));
  expect(formatLabelSelector(selector)).toBe("a notin (x,y),b=1,!c");
  expect(unwrap(toLabelSelector(selector))).toEqual(field);
  expect(unwrap(toLabelSelector(labels("a=1,a=2"))).matchExpressions).toHaveLength(1);
  expect(toLabelSelector(labels("a>1")).left.message).toMatch(/not a valid/);
});

test.each([
  [{ key: "a", operator: "in", values: ["x"] }, /not a valid label selector operator/],
  [{ key: "a", operator: "In" }, /can't be empty/],
  [{ key: "a", operator: "Exists", values: ["x"] }, /must be empty/],
  [{ key: "a", operator: "In", values: ["x),b"] }, /a valid label must be/],
])("%j is refused", (expression, message) => {
  expect(fromLabelSelector({ matchExpressions: [expression] }).left.message).toMatch(message);
});

test("a formatted label selector reads back", () => {
  fc.assert(
    fc.property(labelSelectorLike, (text) => {
      const parsed = parseLabelSelector(text);
      if (E.isLeft(parsed)) return parsed.left.reason === "BadRequest";
      const formatted = formatLabelSelector(parsed.right);
      return formatLabelSelector(labels(formatted)) === formatted;
    }),
    runs(1000),
  );
});

test("any value stays one value of a field selector", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."a=!,\\\n") }), (value) => {
      const selector = [{ field: "metadata.name", operator: "=", value }];
      expect(unwrap(parseFieldSelector(formatFieldSelector(selector)))).toEqual(selector);
      expect(matchesFields(selector, { "metadata.name": value })).toBe(true);
      expect(matchesFields(selector, { "metadata.name": `${value}x` })).toBe(false);
    }),
    runs(200),
  );
});
