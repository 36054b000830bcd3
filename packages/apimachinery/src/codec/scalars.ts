import * as t from "io-ts";
import { isJsonObject, type JsonObject, type JsonValue } from "../json/value.js";
import type { SchemaKeywords } from "../schema/schema.js";
import { Codec, guarded } from "./codec.js";

/** A 64-bit integer: a `number`, or a `bigint` where a number would round. */
export type Int64 = number | bigint;

/** A port number or name, a count or a percentage. */
export type IntOrString = number | string;

/** An amount such as `500m` or `1Gi`. Manifests may also give a plain number. */
export type Quantity = string | number | bigint;

const isString = (value: unknown): value is string => typeof value === "string";
const isBoolean = (value: unknown): value is boolean => typeof value === "boolean";
const isNumber = (value: unknown): value is number => Number.isFinite(value);
const isInt32 = (value: unknown): value is number =>
  typeof value === "number" && (value | 0) === value;
const isInt64 = (value: unknown): value is Int64 =>
  typeof value === "bigint"
    ? BigInt.asIntN(64, value) === value
    : Number.isInteger(value) && Math.abs(Number(value)) < 2 ** 63;
const isIntOrString = (value: unknown): value is IntOrString => isString(value) || isInt32(value);

const quantityPattern =
  "^[+-]?([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([KMGTPE]i|[numkMGTPE]|[eE][+-]?[0-9]+)?$";

/** A string. */
export function string(keywords?: SchemaKeywords): Codec<string> {
  return guarded("string", isString, { type: "string", ...keywords });
}

/** A boolean. */
export function boolean(keywords?: SchemaKeywords): Codec<boolean> {
  return guarded("boolean", isBoolean, { type: "boolean", ...keywords });
}

/** A finite floating-point number. A `bigint` decodes to the nearest one. */
export function number(keywords?: SchemaKeywords): Codec<number> {
  const validate: t.Validate<unknown, number> = (input, context) => {
    const value = typeof input === "bigint" ? Number(input) : input;
    return isNumber(value) ? t.success(value) : t.failure(input, context);
  };
  return new Codec("number", isNumber, validate, t.identity, () => ({
    type: "number",
    ...keywords,
  }));
}

/** A 32-bit integer. */
export function int32(keywords?: SchemaKeywords): Codec<number> {
  return guarded("int32", isInt32, { type: "integer", format: "int32", ...keywords });
}

/** A 64-bit integer, kept exact. */
export function int64(keywords?: SchemaKeywords): Codec<Int64> {
  return guarded("int64", isInt64, { type: "integer", format: "int64", ...keywords });
}

/** A 32-bit integer or a string. */
export function intOrString(keywords?: SchemaKeywords): Codec<IntOrString> {
  return guarded("integer or string", isIntOrString, {
    "x-kubernetes-int-or-string": true,
    ...keywords,
  });
}

/** A resource quantity, as written. Its schema has the format `quantity`. */
export function quantity(keywords?: SchemaKeywords): Codec<Quantity> {
  const is = (value: unknown): value is Quantity =>
    isString(value) || isNumber(value) || typeof value === "bigint";
  return guarded("quantity", is, {
    "x-kubernetes-int-or-string": true,
    format: "quantity",
    pattern: quantityPattern,
    ...keywords,
  });
}

/**
 * One of a fixed set of strings.
 *
 * @example
 * const Protocol = k.enumeration(["TCP", "UDP"], { default: "TCP" });
 */
export function enumeration<const Value extends string>(
  values: readonly Value[],
  keywords?: SchemaKeywords,
): Codec<Value> {
  const allowed: ReadonlySet<unknown> = new Set(values);
  return guarded(
    values.map((value) => JSON.stringify(value)).join(" | "),
    (value): value is Value => allowed.has(value),
    { type: "string", enum: [...values], ...keywords },
  );
}

/** Any JSON value, kept as it is. */
export function json(keywords?: SchemaKeywords): Codec<JsonValue> {
  return guarded("JSON", (value): value is JsonValue => value !== undefined, {
    "x-kubernetes-preserve-unknown-fields": true,
    ...keywords,
  });
}

/** Any JSON object, kept as it is. */
export function jsonObject(keywords?: SchemaKeywords): Codec<JsonObject> {
  return guarded("object", isJsonObject, {
    type: "object",
    "x-kubernetes-preserve-unknown-fields": true,
    ...keywords,
  });
}
