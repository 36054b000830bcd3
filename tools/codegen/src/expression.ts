import {
  apiVersionOf,
  type Definitions,
  lookUp,
  type OpenApiSchema,
  referenceOf,
  shortName,
} from "./openapi.js";

/** The source text of one type, and of its codec. */
export interface Expression {
  readonly type: string;
  readonly codec: string;
}

export type Keywords = Readonly<Record<string, unknown>>;

/** Where an expression stands. */
export interface Scope {
  readonly definitions: Definitions;
  /** The definition being written. */
  readonly owner: string;
  /** How the module being written names a definition. */
  readonly identifier: (name: string) => string;
}

const carriedKeywords = [
  "x-kubernetes-list-type",
  "x-kubernetes-list-map-keys",
  "x-kubernetes-map-type",
  "x-kubernetes-patch-strategy",
  "x-kubernetes-patch-merge-key",
] as const;

export function keywordsOf(schema: OpenApiSchema): Keywords {
  return Object.fromEntries(carriedKeywords.map((keyword) => [keyword, schema[keyword]]));
}

/** A call of a codec builder. Keywords are its last argument, where there are any. */
export function call(builder: string, args: readonly string[], keywords: Keywords = {}): string {
  const last = JSON.stringify(keywords);
  return `k.${builder}(${[...args, ...(last === "{}" ? [] : [last])].join(", ")})`;
}

type Inline = (scope: Scope, keywords: Keywords) => Expression;

const builtIn =
  (type: string, builder: string): Inline =>
  (_, keywords) => ({ type, codec: call(builder, [], keywords) });

const schemaOr =
  (other: (self: Expression) => Expression): Inline =>
  (scope) => {
    const self = named(scope.owner, scope, {});
    const { type, codec } = other(self);
    return { type: `${self.type} | ${type}`, codec: call("anyOf", [self.codec, codec]) };
  };

const arrayOf = ({ type, codec }: Expression, keywords?: Keywords): Expression => ({
  type: type.includes("|") ? `(${type})[]` : `${type}[]`,
  codec: call("array", [codec], keywords),
});

/** Definitions with a JSON form of their own, which OpenAPI does not describe. */
const inlined: Readonly<Record<string, Inline>> = {
  Quantity: builtIn("k.Quantity", "quantity"),
  IntOrString: builtIn("k.IntOrString", "intOrString"),
  RawExtension: builtIn("JsonObject", "jsonObject"),
  FieldsV1: builtIn("JsonObject", "jsonObject"),
  JSON: builtIn("JsonValue", "json"),
  JSONSchemaPropsOrArray: schemaOr(arrayOf),
  JSONSchemaPropsOrBool: schemaOr(() => ({ type: "boolean", codec: "k.boolean()" })),
  JSONSchemaPropsOrStringArray: schemaOr(() => arrayOf({ type: "string", codec: "k.string()" })),
};

export function isInlined(name: string): boolean {
  return Object.hasOwn(inlined, shortName(name));
}

export function express(schema: OpenApiSchema, scope: Scope, extra: Keywords = {}): Expression {
  const keywords = { ...extra, ...keywordsOf(schema) };
  const reference = referenceOf(schema);
  if (reference) {
    return inlined[shortName(reference)]?.(scope, keywords) ?? named(reference, scope, keywords);
  }
  if (schema.items) return list(schema.items, scope, keywords);
  if (schema.additionalProperties) return map(schema.additionalProperties, scope, keywords);
  return scalar(schema, keywords);
}

function named(name: string, scope: Scope, keywords: Keywords): Expression {
  const identifier = scope.identifier(name);
  const isKind = apiVersionOf(lookUp(scope.definitions, name)) !== undefined;
  const target =
    name === scope.owner ? call("lazy", ['"object"', `() => ${identifier}`]) : identifier;
  const codec = isKind ? call("embedded", [target]) : target;
  const hasKeywords = Object.values(keywords).some((value) => value !== undefined);
  return {
    type: isKind ? `k.Embedded<${identifier}>` : identifier,
    codec: hasKeywords ? call("annotate", [codec], keywords) : codec,
  };
}

function list(items: OpenApiSchema, scope: Scope, keywords: Keywords): Expression {
  const item = referenceOf(items);
  const isListKind = `${item}List` === scope.owner && shortName(scope.owner) !== "APIGroupList";
  if (!item || !isListKind || shortName(item) === "APIResource") {
    return arrayOf(express(items, scope), keywords);
  }
  const identifier = scope.identifier(item);
  return { type: `${identifier}[]`, codec: call("items", [identifier]) };
}

function map(values: OpenApiSchema, scope: Scope, keywords: Keywords): Expression {
  const value = express(values, scope);
  // An unset time is written as null, and in a map that null is an entry.
  const { type, codec } = referenceOf(values)?.endsWith(".Time")
    ? { type: `${value.type} | null`, codec: call("nullable", [value.codec]) }
    : value;
  return { type: `{ [key: string]: ${type} }`, codec: call("record", [codec], keywords) };
}

function scalar({ type, format, enum: values }: OpenApiSchema, keywords: Keywords): Expression {
  switch (type) {
    case "string": {
      const known = (values ?? []).map((value) => JSON.stringify(value));
      return {
        type: known.length > 0 ? [...known, "(string & {})"].join(" | ") : "string",
        codec: call("string", [], { format, ...keywords }),
      };
    }
    case "integer":
      return format === "int32"
        ? { type: "number", codec: call("int32", [], keywords) }
        : { type: "k.Int64", codec: call("int64", [], keywords) };
    case "number":
      return { type, codec: call("number", [], { format, ...keywords }) };
    case "boolean":
      return { type, codec: call("boolean", [], keywords) };
    case undefined:
      return { type: "JsonValue", codec: call("json", [], keywords) };
    default:
      throw new Error(`no codec for an inline schema of type ${type}`);
  }
}
