import { toJson, type Unstructured } from "@kubets/apimachinery";
import type { ObjectMeta } from "@kubets/apimachinery/meta/v1";

/**
 * Applies what holds for the metadata of every kind: a cluster-wide object has no namespace, a new
 * one is not being deleted, an owner counts once, and an update cannot rewrite history.
 */
export function withSystemFields(
  object: Unstructured,
  old: Unstructured | undefined,
  namespaced: boolean,
): Unstructured {
  const given = object.metadata ?? {};
  const metadata: ObjectMeta = { ...given };
  const set = <K extends keyof ObjectMeta>(name: K, value: ObjectMeta[K]): void => {
    if (value !== undefined) metadata[name] = value;
    else if (name in metadata) delete metadata[name];
  };
  const stored = old?.metadata ?? {};
  const owners = given.ownerReferences?.map((owner) => [toJson(owner), owner] as const);
  set("ownerReferences", owners && [...new Map(owners).values()]);
  set("namespace", namespaced ? given.namespace || stored.namespace : undefined);
  set("selfLink", undefined);
  set("deletionTimestamp", old && (stored.deletionTimestamp ?? given.deletionTimestamp));
  set(
    "deletionGracePeriodSeconds",
    old && (given.deletionGracePeriodSeconds ?? stored.deletionGracePeriodSeconds),
  );
  if (old) {
    set("generation", stored.generation);
    set("uid", given.uid || stored.uid);
    set("creationTimestamp", stored.creationTimestamp ?? undefined);
  }
  return { ...object, metadata };
}
