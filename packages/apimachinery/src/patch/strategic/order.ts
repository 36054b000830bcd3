import type { JsonValue } from "../../json/value.js";
import { directiveOf, isDeletion } from "./directives.js";
import { identityOf, positionsOf } from "./entries.js";
import { faultAt, type Place } from "./place.js";

/** Sorts entries, stably, as `model` orders their identities. Deletions go last. */
export function sortLike(
  entries: readonly JsonValue[],
  model: readonly JsonValue[],
  list: Place,
): JsonValue[] {
  const positions = positionsOf(model, list);
  const rank = (entry: JsonValue): number =>
    isDeletion(entry) ? model.length : (positions.get(identityOf(entry, list)) ?? -1);
  return entries.toSorted((left, right) => rank(left) - rank(right));
}

/**
 * Orders a merged list. The entries that `wanted` names take its order; the others keep the order of
 * `existing`. One of the others goes ahead of a named entry only if it was ahead in `existing`.
 */
export function arrange(
  entries: readonly JsonValue[],
  { wanted, existing }: Record<"wanted" | "existing", readonly JsonValue[]>,
  list: Place,
): JsonValue[] {
  const named = positionsOf(wanted, list);
  const isNamed = (entry: JsonValue): boolean => named.has(identityOf(entry, list));
  const before = positionsOf(existing, list);
  const positionBefore = (entry: JsonValue | undefined): number =>
    (entry === undefined ? undefined : before.get(identityOf(entry, list))) ?? Number.NaN;

  const others = sortLike(
    entries.filter((entry) => !isNamed(entry)),
    existing,
    list,
  );
  const arranged: JsonValue[][] = [];
  let taken = 0;
  for (const entry of sortLike(entries.filter(isNamed), wanted, list)) {
    const start = taken;
    while (positionBefore(others[taken]) < positionBefore(entry)) taken++;
    arranged.push(others.slice(start, taken), [entry]);
  }
  return [...arranged, others.slice(taken)].flat();
}

/** A patch's entries must occur in its `$setElementOrder`, in the same order. */
export function checkOrder(
  changes: readonly JsonValue[],
  order: readonly JsonValue[],
  list: Place,
): void {
  if (order.length === 0) return;
  const identities = order.map((entry) => identityOf(entry, list));
  let next = 0;
  for (const change of changes.filter((entry) => !isDeletion(entry))) {
    const isEntry = directiveOf(change) === undefined;
    if (isEntry) next = identities.indexOf(identityOf(change, list), next) + 1;
    if (isEntry ? next === 0 : next === order.length) {
      throw faultAt(list, "the order in the patch list doesn't match its $setElementOrder list");
    }
  }
}
