/**
 * Builders for codecs that carry an OpenAPI schema. They mix freely with stock io-ts codecs.
 *
 * @example
 * import * as k from "@kubets/apimachinery/codec";
 *
 * const Backend = k.object({ host: k.string({ maxLength: 253 }), port: k.optional(k.int32()) });
 * type Backend = k.TypeOf<typeof Backend>;
 *
 * @packageDocumentation
 */
export type { TypeOf } from "io-ts";
export { type AnyCodec, Codec } from "./codec.js";
export { array, record } from "./collections.js";
export { annotate, anyOf, lazy, nullable } from "./modifiers.js";
export { type Embedded, embedded, items } from "./nested-kinds.js";
export {
  type Fields,
  type KindCodec,
  kind,
  type Optional,
  object,
  optional,
  type Shape,
} from "./object.js";
export {
  boolean,
  enumeration,
  type Int64,
  type IntOrString,
  int32,
  int64,
  intOrString,
  json,
  jsonObject,
  number,
  type Quantity,
  quantity,
  string,
} from "./scalars.js";
export { schemaOf } from "./schema-of.js";
