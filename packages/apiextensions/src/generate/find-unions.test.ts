import { expect, it } from "vitest";
import { findUnions } from "./find-unions.js";

const text = { type: "string" };
const properties = { a: text, b: text, "c-d": text };
const found = (schema) =>
  findUnions({ type: "object", properties, ...schema }).map(
    ({ members, allowsNone }) => `${allowsNone ? "<=" : "=="} ${members}`,
  );
const rules = (...sources) => ({ "x-kubernetes-validations": sources.map((rule) => ({ rule })) });
const [a, b] = [{ required: ["a"] }, { required: ["b"] }];

it.each([
  [rules("[has(self.a), has(self.b), has(self.c__dash__d)].exists_one(x, x)"), "== a,b,c-d"],
  [rules("[has(self.a),has(self.b)].filter(x,x==true).size() == 1"), "== a,b"],
  [rules("(has(self.a) ? 1 : 0) + (has(self.b) ? 1 : 0) < 2"), "<= a,b"],
  [rules("has(self.a) != has(self.b)"), "== a,b"],
  [rules("has(self.a) ? !has(self.b) : true"), "<= a,b"],
  [rules("!(has(self.a) && has(self.b))", "has(self.a) || has(self.b)"), "== a,b"],
  [{ oneOf: [a, b] }, "== a,b"],
  [{ allOf: [{ oneOf: [{ not: { anyOf: [a, b] } }, a, b] }] }, "<= a,b"],
  [{ minProperties: 1, maxProperties: 1 }, "== a,b,c-d"],
])("finds the union in %j", (schema, union) => {
  expect(found(schema)).toEqual([union]);
});

it.each([
  rules("has(self.a) || has(self.b)"),
  rules("has(self.a) == has(self.b)"),
  rules("has(self.a) != has(self.b) || self.a == 'x'"),
  rules("has(self.a) != has(oldSelf.b)"),
  rules("has(self.a) != has(self.nope)"),
  rules("has(self.a) != has(self.b"),
  { oneOf: [{ required: ["a", "b"] }, { required: ["c-d"] }] },
  { oneOf: [{ ...a, properties: { a: { enum: ["x"] } } }, b] },
  { oneOf: [a, b], properties: { a: { ...text, default: "x" }, b: text } },
])("finds none in %j", (schema) => {
  expect(found(schema)).toEqual([]);
});
