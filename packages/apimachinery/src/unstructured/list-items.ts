import type { JsonValue } from "../json/value.js";
import type { Unstructured } from "./unstructured.js";

/** The items of a list such as `List` or `RoleList`, or `undefined` for any other object. */
export function listItems({ kind, items }: Unstructured): JsonValue[] | undefined {
  if (!kind.endsWith("List")) return undefined;
  if (Array.isArray(items)) return items;
  return items === null || (kind === "List" && items === undefined) ? [] : undefined;
}
