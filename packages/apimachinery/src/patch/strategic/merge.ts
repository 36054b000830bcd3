import { getKey, isJsonObject, type JsonObject, type JsonValue } from "../../json/value.js";
import { mapMembers, membersOf, putMember, withoutNulls } from "../members.js";
import {
  directiveOf,
  isDeletion,
  listWithoutDirectives,
  orderPrefix,
  removalPrefix,
  retainKeys,
  withoutDirectives,
} from "./directives.js";
import { asObject, identityOf, positionsOf } from "./entries.js";
import { arrange, checkOrder } from "./order.js";
import { entryPlace, faultAt, hasStrategy, memberPlace, mergeKeyOf, type Place } from "./place.js";

/**
 * What a patch is merged into. In an `object`, nulls and directives take effect. In another
 * `patch`, they are kept for the server.
 */
type Target = "object" | "patch";

/** Merges `patch` into `base`. The result shares the parts that did not change. */
export function mergeObjects(
  base: JsonObject,
  patch: JsonObject,
  place: Place,
  target: Target,
): JsonObject {
  if (directiveOf(patch) !== undefined) return obeyDirective(patch, place);
  const result = target === "object" ? retained(base, patch, place) : { ...base };
  const members = membersOf(patch);

  for (const [key, value] of members) {
    if (isDirective(key)) {
      if (target === "patch") putMember(result, key, value);
    } else if (getKey(patch, orderPrefix + key) === undefined) {
      putMember(
        result,
        key,
        mergeMember(getKey(result, key), value, memberPlace(place, key), target),
      );
    }
  }
  for (const [name, order] of withPrefix(members, orderPrefix)) {
    const lists = { base: getKey(result, name), changes: getKey(patch, name), order };
    putMember(result, name, mergeInOrder(lists, memberPlace(place, name), target));
  }
  if (target === "object") {
    for (const [name, removals] of withPrefix(members, removalPrefix)) {
      putMember(result, name, removeScalars(getKey(result, name), removals));
    }
  }
  return result;
}

function isDirective(key: string): boolean {
  return key === retainKeys || key.startsWith(orderPrefix) || key.startsWith(removalPrefix);
}

function withPrefix(members: [string, JsonValue][], prefix: string): [string, JsonValue][] {
  return members
    .filter(([key]) => key.startsWith(prefix))
    .map(([key, value]) => [key.slice(prefix.length), value]);
}

function obeyDirective({ $patch, ...replacement }: JsonObject, place: Place): JsonObject {
  if ($patch === "replace") return replacement;
  if ($patch === "delete") return {};
  throw unknownDirective(place);
}

function unknownDirective(place: Place): Error {
  return faultAt(place, 'unknown patch type: $patch must be "replace" or "delete"');
}

/** A copy of `base` with the members that the patch's `$retainKeys` allows. */
function retained(base: JsonObject, patch: JsonObject, place: Place): JsonObject {
  const keys = patch[retainKeys];
  if (keys === undefined) return { ...base };
  const kept = new Set(Array.isArray(keys) ? keys : []);
  const setsOthers = membersOf(patch).some(
    ([key, value]) => value !== null && !isDirective(key) && !kept.has(key),
  );
  if (!Array.isArray(keys) || setsOthers) {
    const problem =
      "invalid patch format of retainKeys: it must list each field that the patch sets";
    throw faultAt(place, problem, "BadRequest");
  }
  return mapMembers(base, (value, key) => (kept.has(key) ? value : undefined));
}

function mergeMember(
  base: JsonValue | undefined,
  patch: JsonValue,
  place: Place,
  target: Target,
): JsonValue | undefined {
  if (isJsonObject(base) && isJsonObject(patch)) {
    return hasStrategy(place, "replace") ? patch : mergeObjects(base, patch, place, target);
  }
  if (Array.isArray(base) && Array.isArray(patch))
    return mergeLists(base, patch, place, target).entries;
  if (target === "patch") return withoutDirectives(patch);
  return patch === null ? undefined : withoutDirectives(withoutNulls(patch));
}

function removeScalars(list: JsonValue | undefined, removals: JsonValue): JsonValue | undefined {
  if (removals === null) return undefined;
  if (!Array.isArray(list) || !Array.isArray(removals)) return list;
  const removed = new Set(removals);
  return list.filter((entry) => !removed.has(entry));
}

function mergeInOrder(
  { base, changes, order }: Record<"base" | "changes" | "order", JsonValue | undefined>,
  list: Place,
  target: Target,
): JsonValue[] | undefined {
  if (!Array.isArray(order) || !isListOrAbsent(base) || !isListOrAbsent(changes)) {
    throw faultAt(list, "$setElementOrder and the field that it orders must be lists");
  }
  if (changes) checkOrder(changes, order, list);
  if (base && changes) {
    const { entries, existing } = mergeLists(base, changes, list, target);
    return arrange(entries, { wanted: order, existing }, list);
  }
  const entries = base ?? (changes && listWithoutDirectives(changes));
  return entries && arrange(entries, { wanted: order, existing: base ?? [] }, list);
}

function isListOrAbsent(value: JsonValue | undefined): value is JsonValue[] | undefined {
  return value === undefined || Array.isArray(value);
}

interface MergedList {
  readonly entries: JsonValue[];
  /** The list that a `$setElementOrder` takes for the one before the patch. */
  readonly existing: JsonValue[];
}

function mergeLists(
  base: JsonValue[],
  patch: JsonValue[],
  list: Place,
  target: Target,
): MergedList {
  if (!hasStrategy(list, "merge")) return { entries: patch, existing: base };
  if (mergeKeyOf(list) === undefined) {
    const union = [...new Set([...base, ...patch])];
    return { entries: arrange(union, { wanted: patch, existing: base }, list), existing: base };
  }

  const directives = patch.map(directiveOf).filter((directive) => directive !== undefined);
  if (directives.some((directive) => directive !== "delete" && directive !== "replace")) {
    throw unknownDirective(list);
  }
  const deleted = positionsOf(patch.filter(isDeletion), list);
  const survivors = base.filter((entry) => !deleted.has(identityOf(entry, list)));
  const changes = patch.filter((entry) => directiveOf(entry) === undefined);
  if (directives.includes("replace")) {
    return {
      entries: arrange(changes, { wanted: [], existing: changes }, list),
      existing: survivors,
    };
  }
  const merged = mergeEntries(survivors, changes, list, target);
  return {
    entries: arrange(merged, { wanted: changes, existing: survivors }, list),
    // Go merges in place, so as many new entries as there were deletions pass for old ones.
    existing: merged.slice(0, base.length),
  };
}

/** Merges each change into the first entry with its identity, or appends it as it is. */
function mergeEntries(
  base: JsonValue[],
  changes: JsonValue[],
  list: Place,
  target: Target,
): JsonValue[] {
  const merged = [...base];
  const positions = positionsOf(base, list);
  for (const change of changes) {
    const identity = identityOf(change, list);
    const position = positions.get(identity) ?? merged.length;
    const entry = merged[position];
    positions.set(identity, position);
    merged[position] =
      entry === undefined
        ? change
        : mergeObjects(asObject(entry, list), asObject(change, list), entryPlace(list), target);
  }
  return merged;
}
