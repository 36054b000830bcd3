/** JSON data. An integer beyond 2^53 is a `bigint`; a key set to `undefined` counts as absent. */
export type JsonValue = null | boolean | number | bigint | string | JsonValue[] | JsonObject;

/** A JSON object. */
export type JsonObject = { [key: string]: JsonValue | undefined };

/** Tells an object from `null`, arrays and scalars. It does not look at the members. */
export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Reads an own key, so that `constructor` or `__proto__` never reach the prototype. */
export function getKey<A>(object: Readonly<Record<string, A>>, key: string): A | undefined {
  return Object.hasOwn(object, key) ? object[key] : undefined;
}

/** Writes an own key, even one named `__proto__`. */
export function setKey<A>(object: Record<string, A>, key: string, value: A): void {
  if (key === "__proto__") {
    Object.defineProperty(object, key, {
      value,
      writable: true,
      enumerable: true,
      configurable: true,
    });
  } else {
    object[key] = value;
  }
}

/** The value under a path of keys, or `undefined` where the path leaves the data. */
export function getPath(value: JsonValue | undefined, ...keys: string[]): JsonValue | undefined {
  let current = value;
  for (const key of keys) {
    if (!isJsonObject(current)) return undefined;
    current = getKey(current, key);
  }
  return current;
}

/** Deep equality that ignores key order and `undefined` keys. */
export function jsonEquals(left: JsonValue | undefined, right: JsonValue | undefined): boolean {
  if (left === right) return true;
  if (Array.isArray(left)) {
    return (
      Array.isArray(right) &&
      left.length === right.length &&
      left.every((item, index) => jsonEquals(item, right[index]))
    );
  }
  if (isJsonObject(left)) return isJsonObject(right) && objectsEqual(left, right);
  if (typeof left === "bigint") return Number.isInteger(right) && left === BigInt(Number(right));
  return typeof right === "bigint" && jsonEquals(right, left);
}

function objectsEqual(left: JsonObject, right: JsonObject): boolean {
  for (const key of Object.keys(left)) {
    if (!jsonEquals(left[key], getKey(right, key))) return false;
  }
  return Object.keys(right).every((key) => right[key] === undefined || Object.hasOwn(left, key));
}

/** The name of a value's JSON type, for messages that must not show the value itself. */
export function jsonTypeName(value: unknown): string {
  if (value === null || value === undefined) return "null";
  if (Array.isArray(value)) return "array";
  if (typeof value === "bigint" || Number.isInteger(value)) return "integer";
  return typeof value;
}
