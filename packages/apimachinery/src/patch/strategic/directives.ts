import { isJsonObject, type JsonValue } from "../../json/value.js";
import { mapMembers } from "../members.js";

export const retainKeys = "$retainKeys";
export const orderPrefix = "$setElementOrder/";
export const removalPrefix = "$deleteFromPrimitiveList/";

/** The `$patch` member of an object. */
export function directiveOf(value: JsonValue | undefined): JsonValue | undefined {
  return isJsonObject(value) ? value.$patch : undefined;
}

export function isDeletion(entry: JsonValue): boolean {
  return directiveOf(entry) === "delete";
}

/** For patch data with nothing to merge into: an object that carries `$patch` is dropped whole. */
export function withoutDirectives(value: JsonValue): JsonValue | undefined {
  if (Array.isArray(value)) return listWithoutDirectives(value);
  if (!isJsonObject(value)) return value;
  return directiveOf(value) === undefined ? mapMembers(value, withoutDirectives) : undefined;
}

export function listWithoutDirectives(list: readonly JsonValue[]): JsonValue[] {
  return list.map(withoutDirectives).filter((entry) => entry !== undefined);
}
