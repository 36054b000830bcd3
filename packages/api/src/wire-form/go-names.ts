import type { JsonValue, Schema } from "@kubets/apimachinery";

/** The Go type behind a schema. A named string type, such as `v1.Protocol`, reads `string`. */
export function goTypeName(schema: Schema): string {
  const { title, items, additionalProperties, format, type } = schema;
  if (schema.properties) return title?.split(".").slice(-2).join(".") ?? "struct";
  if (items) return `[]${goTypeName(items)}`;
  if (typeof additionalProperties === "object") {
    const isResourceList = additionalProperties.format === "quantity";
    return isResourceList ? "v1.ResourceList" : `map[string]${goTypeName(additionalProperties)}`;
  }
  if (schema["x-kubernetes-int-or-string"]) return "int32";
  if (type === "integer") return format ?? "int64";
  if (type === "number") return "float64";
  if (type === "boolean") return "bool";
  return format === "byte" ? "[]uint8" : "string";
}

/** What Go calls a value that does not fit. It shows a number only where an integer belongs. */
export function goValueName(schema: Schema, value: JsonValue): string {
  if (Array.isArray(value)) return "array";
  if (typeof value === "boolean") return "bool";
  if (typeof value !== "number" && typeof value !== "bigint") return typeof value;
  return goTypeName(schema).startsWith("int") ? `number ${value}` : "number";
}
