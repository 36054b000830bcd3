import { isJsonObject, type JsonObject, type JsonValue, setKey } from "../json/value.js";

/** An object's members, without those set to `undefined`. */
export function membersOf(object: JsonObject): [string, JsonValue][] {
  return Object.entries(object).filter(
    (member): member is [string, JsonValue] => member[1] !== undefined,
  );
}

/** A new object with each member transformed. A member that becomes `undefined` is left out. */
export function mapMembers(
  object: JsonObject,
  transform: (value: JsonValue, key: string) => JsonValue | undefined,
): JsonObject {
  const result: JsonObject = {};
  for (const [key, value] of membersOf(object)) putMember(result, key, transform(value, key));
  return result;
}

/** Sets a member in place, or deletes it for `undefined`. */
export function putMember(object: JsonObject, key: string, value: JsonValue | undefined): void {
  if (value === undefined) delete object[key];
  else setKey(object, key, value);
}

/** Whether an object has no members. */
export function isEmpty(object: JsonObject): boolean {
  return Object.values(object).every((value) => value === undefined);
}

/** Drops the `null` members of objects at every depth. A `null` item of a list stays. */
export function withoutNulls(value: JsonValue): JsonValue {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (!isJsonObject(value)) return value;
  return mapMembers(value, (member) => (member === null ? undefined : withoutNulls(member)));
}
