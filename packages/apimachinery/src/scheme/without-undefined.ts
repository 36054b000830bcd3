import { isJsonObject } from "../json/value.js";

/** A copy with no `undefined` keys, so that a conversion may write `{ note: event.message }`. */
export function withoutUndefined(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutUndefined);
  // A codec may decode to an instance, such as a Date, which is not ours to copy.
  if (!isJsonObject(value) || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, member]) =>
      member === undefined ? [] : [[key, withoutUndefined(member)]],
    ),
  );
}
