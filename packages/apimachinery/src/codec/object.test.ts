import * as t from "io-ts";
import { expect, test } from "vitest";
import { unwrap } from "../errors/kube-error.js";
import { decode } from "./decode.js";
import * as k from "./index.js";

const Port = k.object({ port: k.int32({ maximum: 65535 }), name: k.optional(k.string()) });
const Widget = k.kind("example.test/v1", "Widget", {
  ports: k.array(Port),
  labels: k.optional(k.record(k.string())),
  limit: k.optional(k.nullable(k.int64())),
});
const widget = (fields) => ({
  apiVersion: "example.test/v1",
  kind: "Widget",
  ports: [],
  ...fields,
});

test("a valid object is returned as it is, unknown fields and all", () => {
  const input = widget({ ports: [{ port: 1, newer: true }], limit: 2n ** 60n });
  expect(unwrap(decode(Widget, input))).toBe(input);
  expect(decode(Widget, input, { strict: true }).left.message).toBe(
    'unknown field "ports[0].newer"',
  );
});

test("null is absent, empty or kept, as the field says", () => {
  const input = widget({ ports: null, labels: { a: null, b: "x" }, limit: null });
  expect(unwrap(decode(Widget, input))).toEqual(widget({ labels: { b: "x" }, limit: null }));
  expect(unwrap(decode(Port, { port: 1, name: null }))).toStrictEqual({ port: 1 });
  expect(input.ports).toBeNull();
});

test("errors name paths and types, and no value", () => {
  const { fieldErrors } = decode(
    Widget,
    widget({ ports: [{ port: "hunter2" }, {}], limit: 2n ** 63n }),
  ).left;
  expect(fieldErrors.map(({ field, message }) => `${field}: ${message}`)).toEqual([
    "ports[0].port: Invalid value: expected int32, got string",
    "ports[1].port: Required value",
    "limit: Invalid value: expected int64, got integer",
  ]);
});

test("__proto__ is an ordinary key", () => {
  const labels = JSON.parse('{"__proto__": "x", "gone": null}');
  expect(Object.entries(unwrap(decode(Widget, widget({ labels }))).labels)).toEqual([
    ["__proto__", "x"],
  ]);
});

test("stock io-ts codecs compose with ours, both ways", () => {
  const Seconds = new t.Type(
    "seconds",
    (value) => value instanceof Date,
    (value) => t.success(new Date(value * 1000)),
    (date) => date.getTime() / 1000,
  );
  const Stock = t.intersection([
    t.type({ at: Seconds }),
    t.partial({ port: Port, mode: t.keyof({ a: 0, b: 0 }) }),
  ]);
  const Mixed = k.object({ items: k.array(Stock) });
  const wire = { items: [{ at: 1, port: { port: 80 } }] };
  const decoded = unwrap(decode(Mixed, wire));
  expect(decoded.items[0].at).toEqual(new Date(1000));
  expect(Mixed.encode(decoded)).toEqual(wire);
  expect(decode(Mixed, { items: [{ at: 1, port: {} }] }).left.message).toBe(
    "items[0].port.port: Required value",
  );
  expect(Mixed.schema.properties.items.items).toMatchObject({
    required: ["at"],
    properties: { port: Port.schema, mode: { type: "string", enum: ["a", "b"] } },
  });
});
