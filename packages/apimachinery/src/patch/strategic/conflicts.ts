import {
  getKey,
  isJsonObject,
  type JsonObject,
  type JsonValue,
  jsonEquals,
} from "../../json/value.js";
import { membersOf } from "../members.js";
import { directiveOf, retainKeys } from "./directives.js";
import { compareAsText, identityOf } from "./entries.js";
import { entryPlace, hasStrategy, memberPlace, mergeKeyOf, type Place } from "./place.js";

/** The places to which two patches give different values. */
export function findConflicts(
  ours: JsonValue,
  theirs: JsonValue | undefined,
  place: Place,
): Place[] {
  if (theirs === undefined) return [];
  if (isJsonObject(ours) && isJsonObject(theirs)) return inObjects(ours, theirs, place);
  if (Array.isArray(ours) && Array.isArray(theirs)) return inLists(ours, theirs, place);
  return jsonEquals(ours, theirs) ? [] : [place];
}

function inObjects(ours: JsonObject, theirs: JsonObject, place: Place): Place[] {
  if (directiveOf(ours) !== directiveOf(theirs)) return [place];
  if (hasStrategy(place, "replace")) return [];
  return membersOf(ours)
    .filter(([key]) => key !== retainKeys)
    .flatMap(([key, value]) => findConflicts(value, getKey(theirs, key), memberPlace(place, key)));
}

function inLists(ours: JsonValue[], theirs: JsonValue[], list: Place): Place[] {
  const entry = entryPlace(list);
  if (hasStrategy(list, "merge")) {
    if (mergeKeyOf(list) === undefined) return [];
    const ourEntries = new Map(ours.map((item) => [identityOf(item, list), item]));
    const theirEntries = new Map(theirs.map((item) => [identityOf(item, list), item]));
    return [...ourEntries].flatMap(([identity, item]) =>
      findConflicts(item, theirEntries.get(identity), entry),
    );
  }
  if (ours.length !== theirs.length) return [list];
  if ([...ours, ...theirs].some((item) => typeof item === "object")) {
    return ours.flatMap((item, index) => findConflicts(item, theirs[index], entry));
  }
  return jsonEquals(sortedSet(ours), sortedSet(theirs)) ? [] : [list];
}

function sortedSet(scalars: JsonValue[]): JsonValue[] {
  return [...new Set(scalars)].sort(compareAsText);
}
