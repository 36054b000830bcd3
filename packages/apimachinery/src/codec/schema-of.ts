import * as t from "io-ts";
import type { Schema } from "../schema/schema.js";
import { type AnyCodec, Codec, withKeywords } from "./codec.js";

/**
 * The OpenAPI schema of any codec. For a stock io-ts codec it is derived from the combinators;
 * one that OpenAPI cannot express gets a schema that allows any value.
 */
export function schemaOf(codec: AnyCodec): Schema {
  if (codec instanceof Codec) return codec.schema;
  if (codec instanceof t.StringType) return { type: "string" };
  if (codec instanceof t.NumberType) return { type: "number" };
  if (codec instanceof t.BooleanType) return { type: "boolean" };
  if (codec === t.Int) return { type: "integer" };
  if (codec instanceof t.LiteralType) return { type: typeof codec.value, enum: [codec.value] };
  if (codec instanceof t.KeyofType) return { type: "string", enum: Object.keys(codec.keys) };
  if (codec instanceof t.ArrayType || codec instanceof t.ReadonlyArrayType) {
    return { type: "array", items: schemaOf(codec.type) };
  }
  if (codec instanceof t.DictionaryType) {
    return { type: "object", additionalProperties: schemaOf(codec.codomain) };
  }
  if (codec instanceof t.InterfaceType) return objectSchema(codec.props, true);
  if (codec instanceof t.PartialType) return objectSchema(codec.props, false);
  if (codec instanceof t.IntersectionType) return intersectionSchema(codec.types);
  if (codec instanceof t.UnionType) return unionSchema(codec.types);
  const wraps =
    codec instanceof t.ExactType ||
    codec instanceof t.ReadonlyType ||
    codec instanceof t.RefinementType;
  return wraps ? schemaOf(codec.type) : anyValue();
}

function anyValue(): Schema {
  return { "x-kubernetes-preserve-unknown-fields": true };
}

function objectSchema(props: t.Props, mandatory: boolean): Schema {
  const entries = Object.entries(props);
  const required = entries.filter(([, codec]) => mandatory && !codec.is(undefined));
  return {
    type: "object",
    properties: Object.fromEntries(entries.map(([name, codec]) => [name, schemaOf(codec)])),
    ...(required.length > 0 && { required: required.map(([name]) => name) }),
  };
}

function intersectionSchema(codecs: readonly AnyCodec[]): Schema {
  return codecs.map(schemaOf).reduce(mergeSchemas);
}

function mergeSchemas(first: Schema, second: Schema): Schema {
  const required = [...new Set([...(first.required ?? []), ...(second.required ?? [])])];
  return {
    ...withKeywords(first, second),
    ...(second.properties && { properties: { ...first.properties, ...second.properties } }),
    ...(required.length > 0 && { required }),
  };
}

function unionSchema(codecs: readonly AnyCodec[]): Schema {
  const nullable = codecs.some((codec) => codec instanceof t.NullType) && { nullable: true };
  const members = codecs
    .filter((codec) => !(codec instanceof t.NullType || codec instanceof t.UndefinedType))
    .map(schemaOf);
  const [first] = members;
  if (first && members.length === 1) return { ...first, ...nullable };
  if (first && members.every((member) => member.enum && member.type === first.type)) {
    return { type: first.type, enum: members.flatMap((member) => member.enum ?? []), ...nullable };
  }
  return { ...anyValue(), ...nullable };
}
