import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import type { KubeError } from "../errors/kube-error.js";
import { type GroupVersionKind, groupVersionKindOf } from "../group-version/group-version.js";
import { isJsonObject } from "../json/value.js";
import type { KubeObject, Unstructured } from "../unstructured/unstructured.js";
import type { KnownType, KnownTypes } from "./known-types.js";
import { tagAs } from "./tagging.js";

/** A list's items, each with its `apiVersion` and `kind`. */
export interface ListContents {
  readonly items: readonly Unstructured[];
  /** Absent for a `List`, whose items may be of any kinds. */
  readonly itemType: KnownType | undefined;
}

const suffix = "List";

export function listKindOf(item: GroupVersionKind): GroupVersionKind {
  return { ...item, kind: item.kind + suffix };
}

export function itemKindOf(list: GroupVersionKind): GroupVersionKind {
  return { ...list, kind: list.kind.slice(0, -suffix.length) };
}

/** Opens a `List`, or the list of a registered kind. The list itself need not be registered. */
export function openList(types: KnownTypes, object: KubeObject): ListContents | undefined {
  if (!object.kind.endsWith(suffix) || !("items" in object)) return undefined;
  const items = object.items ?? [];
  if (!Array.isArray(items) || !items.every(isJsonObject)) return undefined;
  const itemType = types.find(itemKindOf(groupVersionKindOf(object)));
  if (!itemType && object.kind !== suffix) return undefined;
  const implied = itemType ? tagAs(itemType.gvk, {}) : { apiVersion: "", kind: "" };
  // An item that names its own type is taken at its word.
  const tagged = items.map((item) => {
    const apiVersion = String(item.apiVersion || implied.apiVersion);
    return tagAs(groupVersionKindOf({ apiVersion, kind: String(item.kind || implied.kind) }), item);
  });
  return { itemType, items: tagged };
}

/** Stops at the first item that fails, and names it. */
export function mapItems(
  { items }: ListContents,
  change: (item: Unstructured) => E.Either<KubeError, Unstructured>,
): E.Either<KubeError, readonly Unstructured[]> {
  return pipe(
    items,
    E.traverseArrayWithIndex((index, item) =>
      pipe(
        change(item),
        E.mapLeft((error) => error.with({ message: `items[${index}]: ${error.message}` })),
      ),
    ),
  );
}
