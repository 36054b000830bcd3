import * as E from "fp-ts/lib/Either.js";
import * as t from "io-ts";
import { describe, expect, it } from "vitest";
import * as k from "../codec/index.js";
import { unwrap } from "../errors/kube-error.js";
import { formatGroupVersion } from "../group-version/group-version.js";
import { Status } from "../meta/v1/index.js";
import { buildScheme, SchemeBuilder } from "./builder.js";
import { supportFieldLabels } from "./field-labels.js";
import { hubOf } from "./hub.js";
import { createVersioningSerializer } from "./serializer.js";

const text = k.optional(k.string());
const V3 = k.kind("a.test/v3", "Widget", { color: text, finish: text });
const V2 = k.kind("a.test/v2", "Widget", { color: text });
const V1 = k.kind("a.test/v1", "Widget", { colour: text });
const V2List = k.kind("a.test/v2", "WidgetList", { items: k.items(V2) });
const Lone = k.kind("b.test/v1", "Lone", {});
const Hub = hubOf(V3);

const widgets = (registry) => {
  registry.addConversionFunc(V1, Hub, ({ colour }) => E.right({ color: colour }));
  registry.addHub(Hub, [V1, V2, V3]);
  registry.addConversionFunc(Hub, V1, ({ color }) => E.right({ colour: color }));
  registry.addKnownTypes(V2List, Lone);
  registry.addKnownTypeWithName({ group: "b.test", version: "v2", kind: "Alias" }, Lone);
  registry.addUnversionedTypes(Status);
  registry.addDefaultingFunc(V1, (widget) => ({ colour: "red", ...widget }));
  registry.addFieldLabelConversionFunc(
    V1,
    supportFieldLabels([], { renamed: { colour: "color" } }),
  );
  registry.setVersionPriority("a.test/v3", "a.test/v2");
};
const scheme = unwrap(new SchemeBuilder().register(widgets).build({ name: "shop" }));
const widget = (version, fields) =>
  Object.freeze({ apiVersion: `a.test/${version}`, kind: "Widget", ...fields });
const faultOf = (step) => buildScheme(widgets, step).left.message;

describe("types", () => {
  it("are found by name, and names by type", () => {
    expect(unwrap(scheme.codecFor(V2.gvk))).toBe(V2);
    expect([...scheme.knownTypes(V2.gvk).keys()]).toEqual(["Widget", "WidgetList"]);
    expect(unwrap(scheme.objectKinds(Lone)).map(({ kind }) => kind)).toEqual(["Lone", "Alias"]);
    expect(unwrap(scheme.objectKinds(widget("v1")))).toEqual([V1.gvk]);
    expect(unwrap(scheme.new(V1.gvk))).toEqual(widget("v1"));
  });

  it("keep the name that they were decoded under", () => {
    const alias = { apiVersion: "b.test/v2", kind: "Alias" };
    expect(unwrap(scheme.decode(alias, { strict: true }))).toEqual(alias);
  });

  it("name the scheme when they are missing", () => {
    expect(scheme.decode(widget("v9")).left).toMatchObject({
      reason: "NotRegistered",
      message: 'no kind "Widget" is registered for version "a.test/v9" in scheme "shop"',
    });
  });

  it("are in every known version when unversioned, and never converted", () => {
    const status = { apiVersion: "a.test/v1", kind: "Status", code: 404 };
    expect(scheme.isUnversioned({ ...V1.gvk, kind: "Status" })).toBe(true);
    expect(unwrap(scheme.convertToVersion(status, "a.test/v3"))).toEqual(status);
    expect(scheme.recognizes({ group: "c.test", version: "v1", kind: "Status" })).toBe(false);
  });

  it("have versions by priority, then as observed", () => {
    expect(scheme.prioritizedVersions("a.test").map(({ version }) => version)).toEqual([
      "v3",
      "v2",
      "v1",
    ]);
    expect(scheme.observedVersions().slice(0, 2).map(formatGroupVersion)).toEqual([
      "a.test/v1",
      "a.test/v2",
    ]);
    expect(scheme.preferredVersion("b.test")).toEqual({ group: "b.test", version: "v1" });
    expect(scheme.preferredVersion("c.test")).toBeUndefined();
  });
});

describe("building", () => {
  it("takes the same step twice, also through another builder", () => {
    expect(E.isRight(buildScheme(widgets, new SchemeBuilder(widgets).addToScheme))).toBe(true);
  });

  it.each([
    [(r) => r.addKnownTypes(k.kind("a.test/v1", "Widget", {})), /two different types are named/],
    [(r) => r.addUnversionedTypes(k.kind("c.test/v1", "Status", {})), /two different unversioned/],
    [(r) => r.addConversionFunc(V1, V2, E.right), /to or from a hub/],
    [(r) => r.addHub(V3, [V1]), /must be __internal/],
    [(r) => r.setVersionPriority("a.test/v1", "b.test/v1"), /of one group/],
    [(r) => r.setVersionPriority("a.test/__internal"), /no priority/],
    [(r) => r.addKnownTypes(k.kind("a.test/", "Nameless", {})), /needs a version/],
  ])("reports fault %#", (step, message) => expect(faultOf(step)).toMatch(message));

  it("closes the registry", () => {
    const kept = [];
    buildScheme((registry) => kept.push(registry));
    expect(() => kept[0].addKnownTypes(Lone)).toThrow(/after the build/);
  });
});

describe("conversion", () => {
  it("prefers hand-written functions, whenever they were added", () => {
    expect(unwrap(scheme.convert(widget("v1", { colour: "teal" }), V2))).toStrictEqual(
      widget("v2", { color: "teal" }),
    );
    expect(unwrap(scheme.convert(widget("v3"), V1))).toStrictEqual(widget("v1"));
  });

  it("uses a generated function that was given", () => {
    const own = unwrap(
      buildScheme(widgets, (r) =>
        r.addGeneratedConversionFunc(V2, Hub, () => E.right({ finish: "matt" })),
      ),
    );
    expect(unwrap(own.convert(widget("v2"), V3)).finish).toBe("matt");
  });

  it("refuses to lose a declared field, and carries an unknown one", () => {
    expect(scheme.convert(widget("v3", { finish: "matt" }), V2).left.message).toMatch(
      /finish: Forbidden/,
    );
    expect(unwrap(scheme.convert(widget("v3", { newer: 1 }), V2)).newer).toBe(1);
  });

  it("checks what a function returns", () => {
    const own = unwrap(
      buildScheme(widgets, (r) => r.addConversionFunc(V1, Hub, () => E.right({ color: 1 }))),
    );
    expect(own.convert(widget("v1"), V3).left.message).toMatch(/color: .*expected string/);
  });

  it.each([
    [undefined, "a.test/v3"],
    ["a.test/__internal", "a.test/__internal"],
    [["b.test/v1", "a.test/v2", "a.test/v3"], "a.test/v2"],
    [(candidates) => candidates.at(-1), "a.test/v1"],
  ])("follows target %#", (target, apiVersion) => {
    expect(unwrap(scheme.convertToVersion(widget("v2"), target)).apiVersion).toBe(apiVersion);
  });

  it("fails where there is no way", () => {
    expect(scheme.convertToVersion(widget("v1"), "b.test/v1").left.message).toMatch(
      /no counterpart in b.test\/v1/,
    );
    expect(scheme.convert(widget("v1"), Lone).left.reason).toBe("NotRegistered");
    expect(scheme.convert(widget("v1"), V2List).left.reason).toBe("NotRegistered");
  });

  it("takes lists, typed and mixed", () => {
    const typed = { apiVersion: "a.test/v1", kind: "WidgetList", items: [{}] };
    expect(unwrap(scheme.convert(scheme.default(typed), V2List))).toEqual({
      apiVersion: "a.test/v2",
      kind: "WidgetList",
      items: [widget("v2", { color: "red" })],
    });
    expect(unwrap(scheme.convertToVersion({ ...typed, items: [] })).apiVersion).toBe("a.test/v3");
    const mixed = { apiVersion: "v1", kind: "List", items: [widget("v1"), widget("v2")] };
    expect(unwrap(scheme.convertToVersion(mixed)).items).toEqual([widget("v3"), widget("v3")]);
    expect(scheme.convertToVersion({ ...mixed, items: [widget("v9")] }).left.message).toMatch(
      /^items\[0\]: no kind/,
    );
  });

  it("takes field labels", () => {
    expect(unwrap(scheme.convertFieldLabel(V1.gvk, "colour", "red"))).toEqual({
      label: "color",
      value: "red",
    });
    expect(scheme.convertFieldLabel(V1.gvk, "constructor", "x").left.reason).toBe("BadRequest");
    expect(E.isRight(scheme.convertFieldLabel(V2.gvk, "metadata.name", "x"))).toBe(true);
  });
});

describe("defaulting", () => {
  it("leaves alone what it cannot read", () => {
    for (const object of [widget("v9"), widget("v1", { colour: 1 })])
      expect(scheme.default(object)).toBe(object);
  });
});

describe("serializing", () => {
  it("reads into the hub with the old defaults, and writes a version", () => {
    const { decode, encode } = createVersioningSerializer(scheme, {
      encodeVersion: "a.test/v2",
      format: "yaml",
    });
    const hub = unwrap(decode("apiVersion: a.test/v1\nkind: Widget"));
    expect(hub).toEqual(widget("__internal", { color: "red" }));
    expect(unwrap(encode(hub))).toBe("apiVersion: a.test/v2\ncolor: red\nkind: Widget\n");
  });

  it("refuses a hub, and when strict an unknown field", () => {
    const serializer = createVersioningSerializer(scheme, {
      encodeVersion: "a.test/__internal",
      strict: true,
    });
    expect(serializer.encode(widget("v1")).left.message).toMatch(/is a hub/);
    expect(serializer.decode(JSON.stringify(widget("__internal"))).left.message).toMatch(
      /is a hub/,
    );
    expect(serializer.decode(JSON.stringify(widget("v1", { x: 1 }))).left.message).toBe(
      'unknown field "x"',
    );
  });
});

describe("an item that names its own type", () => {
  const listOf = (item) => ({ apiVersion: "a.test/v2", kind: "WidgetList", items: [item] });

  it("is converted from that version, not from its list's", () => {
    const list = listOf(widget("v1", { colour: "blue" }));
    expect(unwrap(scheme.convertToVersion(list, "a.test/v3")).items).toEqual([
      widget("v3", { color: "blue" }),
    ]);
  });

  it("is not written when it is a hub", () => {
    const List = k.kind("v1", "List", { items: k.array(k.jsonObject()) });
    const withLists = unwrap(buildScheme(widgets, (registry) => registry.addKnownTypes(List)));
    const list = { apiVersion: "v1", kind: "List", items: [widget("__internal")] };
    expect(withLists.encode(list).left.message).toMatch(/__internal is a hub/);
  });
});

describe("a list with no codec for its items", () => {
  const Day = new t.Type(
    "Day",
    (value) => value instanceof Date,
    (value) => t.success(new Date(value)),
    (date) => date.toISOString().slice(0, 10),
  );
  const Visit = k.kind("c.test/v1", "Visit", { day: Day });
  const visits = unwrap(buildScheme((registry) => registry.addKnownTypes(Visit)));
  const visit = { apiVersion: "c.test/v1", kind: "Visit", day: "2020-01-02" };

  it.each([
    ["v1", "List", [visit, { apiVersion: "d.test/v1", kind: "Foreign" }]],
    ["c.test/v1", "VisitList", [visit]],
  ])("is decoded and encoded item by item: %s %s", (apiVersion, kind, items) => {
    const list = { apiVersion, kind, items };
    const decoded = unwrap(visits.decode(list));
    expect(decoded.items[0].day).toBeInstanceOf(Date);
    expect(unwrap(visits.encode(decoded))).toEqual(list);
    const extra = { ...list, items: [{ ...visit, bogus: 1 }] };
    expect(visits.decode(extra, { strict: true }).left.message).toBe(
      'items[0]: unknown field "bogus"',
    );
  });

  it("cannot become a single object", () => {
    const list = { apiVersion: "c.test/v1", kind: "VisitList", items: [visit] };
    expect(visits.convert(list, Visit).left.message).toBe("cannot convert VisitList to Visit");
  });
});
