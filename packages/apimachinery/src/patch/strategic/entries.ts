import { getKey, isJsonObject, type JsonObject, type JsonValue } from "../../json/value.js";
import { faultAt, mergeKeyOf, type Place } from "./place.js";

/** What tells one entry of a merged list from another. */
export type Identity = null | boolean | number | bigint | string;

/** An object's merge key, or the entry itself in a list of scalars. */
export function identityOf(entry: JsonValue, list: Place): Identity {
  const mergeKey = mergeKeyOf(list);
  const identity = mergeKey === undefined ? entry : getKey(asObject(entry, list), mergeKey);
  if (identity === undefined) {
    throw faultAt(list, `an entry does not contain declared merge key: ${mergeKey}`);
  }
  if (typeof identity === "object" && identity !== null) {
    const subject = mergeKey === undefined ? "an entry" : `the merge key ${mergeKey}`;
    throw faultAt(list, `${subject} must be a string, a number or a boolean`);
  }
  return identity;
}

export function asObject(entry: JsonValue, list: Place): JsonObject {
  if (!isJsonObject(entry)) throw faultAt(list, "each entry must be an object");
  return entry;
}

/** Where each identity first occurs. */
export function positionsOf(entries: readonly JsonValue[], list: Place): Map<Identity, number> {
  const positions = new Map<Identity, number>();
  entries.forEach((entry, index) => {
    const identity = identityOf(entry, list);
    if (!positions.has(identity)) positions.set(identity, index);
  });
  return positions;
}

/** Patches list their deletions by text, so that port 443 comes before port 80. */
export function compareAsText(left: JsonValue, right: JsonValue): number {
  const [first, second] = [String(left), String(right)];
  return first < second ? -1 : Number(first > second);
}
