import { childPath } from "../errors/field-error.js";
import { isJsonObject } from "../json/value.js";
import { memberSchema, type Schema } from "./schema.js";

/** The paths of the fields in `value` that `schema` does not declare, in document order. */
export function unknownFields(schema: Schema, value: unknown): string[] {
  const found: string[] = [];
  collect(schema, value, "", found);
  return found;
}

function collect(schema: Schema, value: unknown, path: string, found: string[]): void {
  if (Array.isArray(value)) {
    const { items } = schema;
    if (!items) return;
    for (const [index, item] of value.entries()) collect(items, item, `${path}[${index}]`, found);
    return;
  }
  if (!isJsonObject(value)) return;
  const closed =
    schema.properties !== undefined &&
    !schema.additionalProperties &&
    !schema["x-kubernetes-preserve-unknown-fields"];
  for (const key of Object.keys(value)) {
    const child = value[key];
    const member = memberSchema(schema, key);
    if (!member) {
      if (closed && child !== undefined) found.push(childPath(path, key));
    } else if (typeof child === "object") {
      collect(member, child, childPath(path, key), found);
    }
  }
}
