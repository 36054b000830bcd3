import { getKey, type JsonValue } from "../json/value.js";

/** A CEL rule in `x-kubernetes-validations`. */
export type ValidationRule = {
  rule: string;
  message?: string;
  messageExpression?: string;
  reason?: string;
  fieldPath?: string;
  optionalOldSelf?: boolean;
};

/** The keywords that refine a schema without changing its structure. */
export type SchemaKeywords = {
  /** On a built-in type, its OpenAPI name, such as `io.k8s.api.core.v1.PodSpec`. */
  title?: string;
  description?: string;
  format?: string;
  default?: JsonValue;
  example?: JsonValue;
  enum?: JsonValue[];
  minimum?: number;
  maximum?: number;
  exclusiveMinimum?: boolean;
  exclusiveMaximum?: boolean;
  multipleOf?: number;
  minLength?: number | bigint;
  maxLength?: number | bigint;
  pattern?: string;
  minItems?: number | bigint;
  maxItems?: number | bigint;
  uniqueItems?: boolean;
  minProperties?: number | bigint;
  maxProperties?: number | bigint;
  "x-kubernetes-validations"?: ValidationRule[];
  "x-kubernetes-preserve-unknown-fields"?: boolean;
  "x-kubernetes-embedded-resource"?: boolean;
  /** `atomic`, `set` or `map`: how server-side apply and validation treat a list. */
  "x-kubernetes-list-type"?: string;
  /** What identifies an entry of a `map` list. Not always the same as the merge key. */
  "x-kubernetes-list-map-keys"?: string[];
  /** `atomic` or `granular`. */
  "x-kubernetes-map-type"?: string;
  /** `merge`, `retainKeys` or `replace`, comma-separated: how a strategic patch treats a field. */
  "x-kubernetes-patch-strategy"?: string;
  /** The one field by which a strategic patch matches list entries. */
  "x-kubernetes-patch-merge-key"?: string;
};

/**
 * An OpenAPI v3 schema with references resolved. The schema of a recursive type is a cyclic graph:
 * walk it along a value, or stop at a `title` already seen.
 */
export type Schema = SchemaKeywords & {
  type?: string;
  nullable?: boolean;
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
  items?: Schema;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  not?: Schema;
  "x-kubernetes-int-or-string"?: boolean;
};

/** The schema of one member of an object or map, where the schema says anything about it. */
export function memberSchema(schema: Schema | undefined, key: string): Schema | undefined {
  const property = schema?.properties && getKey(schema.properties, key);
  if (property) return property;
  return typeof schema?.additionalProperties === "object" ? schema.additionalProperties : undefined;
}
