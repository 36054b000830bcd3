import { builtInResources, loadKindCodec } from "@kubets/api/internal";
import { buildScheme, unwrap } from "@kubets/apimachinery";
import * as k from "@kubets/apimachinery/codec";
import * as t from "io-ts";
import { expect, it } from "vitest";
import { defineCustomResource, oneOf } from "../index.js";
import { defineRecord, Fleet } from "../testing/records.js";

const names = { group: "cases.example.com", kind: "Roster", plural: "rosters" };
const define = (spec) => defineCustomResource({ ...names, versions: { v1: { spec } } });
const specOf = ({ crd }) => crd.spec.versions.at(-1).schema.openAPIV3Schema.properties.spec;

it("writes a union's rule, with its members' paths in the message", () => {
  expect(specOf(defineRecord().resource)["x-kubernetes-validations"]).toEqual([
    {
      rule: "[has(self.a), has(self.txt), has(self.srv)].exists_one(x, x)",
      message: "Exactly one of spec.a, spec.txt, or spec.srv must be set",
    },
  ]);
});

it("refuses a rule that may cost too much, and names the fields to bound", () => {
  const rules = {
    "x-kubernetes-validations": [{ rule: "self.all(h, h.matches('^[a-z]+[.]internal$'))" }],
  };
  const roster = (list, item) =>
    define(k.object({ hosts: k.array(k.string(item), { ...list, ...rules }) }));
  const { message } = roster().left;
  expect(message).toContain("estimated rule cost exceeds budget by factor of more than 100x");
  expect(message).toContain("maxItems on spec.hosts");
  expect(message).toContain("maxLength on spec.hosts[*]");
  expect(roster({ maxItems: 50 }, { maxLength: 253 }).left).toBeUndefined();
});

it.each([
  [
    k.object({ a: k.int32() }, { "x-kubernetes-validations": [{ rule: "self.b > 1" }] }),
    "undefined field 'b'",
  ],
  [k.object({ a: k.int32({ default: 0, minimum: 1 }) }), "default: Invalid value: 0"],
  [k.object({ a: k.string({ pattern: "(?=a)" }) }), "pattern: Invalid value"],
  [k.object({ a: k.string({ maxLenght: 1 }) }), 'unknown field "spec.versions[0].schema'],
  [
    oneOf({ a: k.string({ default: "" }), b: k.string() }),
    "spec.a: Forbidden: a member of a union cannot have a default",
  ],
])("refuses a faulty schema (%#)", (spec, message) => {
  expect(define(spec).left).toMatchObject({
    reason: "Invalid",
    message: expect.stringContaining(message),
  });
});

it("wants a storage version among several", () => {
  const version = { spec: k.object({}) };
  const result = defineCustomResource({ ...names, versions: { v1: version, v2: version } });
  expect(result.left.message).toBe(
    "custom resource Roster is invalid: storage must be one of its versions (v1, v2)",
  );
});

it("keeps the schema of a list's items, also where a codec is used twice", () => {
  const names = k.array(k.string({ maxLength: 9 }));
  const published = { type: "array", items: { type: "string", maxLength: 9 } };
  const { properties } = specOf(unwrap(define(k.object({ a: names, b: k.array(names) }))));
  expect(properties).toEqual({ a: published, b: { type: "array", items: published } });
});

it("takes stock io-ts codecs", () => {
  expect(specOf(unwrap(define(t.type({ on: t.boolean }))))).toEqual({
    type: "object",
    properties: { on: { type: "boolean" } },
    required: ["on"],
  });
});

it("can embed any built-in kind", async () => {
  for (const { group, version, kind } of builtInResources) {
    const codec = await loadKindCodec({ group, version, kind });
    const result = define(k.object({ it: k.embedded(codec) }));
    expect(result.left?.message, kind).toBeUndefined();
    expect(JSON.stringify(specOf(result.right))).not.toMatch(
      /"title":"io\.k8s|x-kubernetes-patch|"format":"quantity"/,
    );
  }
});

it("keeps a type that contains itself unchecked from where it recurs", () => {
  const Tree = k.object({ children: k.optional(k.array(k.lazy("Tree", () => Tree))) });
  expect(JSON.stringify(specOf(unwrap(define(Tree))))).toContain(
    '"x-kubernetes-preserve-unknown-fields":true',
  );
});

it("registers defaults, lists and field labels", () => {
  const scheme = unwrap(buildScheme(Fleet.addToScheme, Fleet.addToScheme));
  const fleet = { apiVersion: "example.test/v1", kind: "Fleet", spec: { size: "L" } };
  expect(scheme.default(fleet).spec).toEqual({ size: "L", replicas: 1 });
  expect(fleet.spec).toEqual({ size: "L" });
  const { gvk } = Fleet.versions.v1;
  expect(scheme.recognizes({ ...gvk, kind: "FleetList" })).toBe(true);
  expect(unwrap(scheme.convertFieldLabel(gvk, "spec.size", "S")).label).toBe("spec.size");
  expect(scheme.convertFieldLabel(gvk, "spec.region", "a").left.message).toContain("not supported");
});

it("refuses a union with no members", () => {
  const names = { group: "example.test", kind: "Empty", plural: "empties" };
  const defined = defineCustomResource({ ...names, versions: { v1: { spec: oneOf({}) } } });
  expect(defined.left.message).toContain("spec: Required value: a union needs a member");
});
