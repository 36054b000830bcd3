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
  const {
    namespace,
    selfLink: _,
    deletionTimestamp,
    deletionGracePeriodSeconds,
    ...rest
  } = object.metadata ?? {};
  const stored = old?.metadata ?? {};
  const metadata: ObjectMeta = rest;
  const set = <K extends keyof ObjectMeta>(name: K, value: ObjectMeta[K]): void => {
    if (value !== undefined && value !== null) metadata[name] = value;
  };
  const owners = rest.ownerReferences?.map((owner) => [toJson(owner), owner] as const);
  if (owners) metadata.ownerReferences = [...new Map(owners).values()];
  if (namespaced) set("namespace", namespace || stored.namespace);
  if (old) {
    delete metadata.generation;
    set("generation", stored.generation);
    set("uid", rest.uid || stored.uid);
    set("creationTimestamp", stored.creationTimestamp);
    set("deletionTimestamp", stored.deletionTimestamp ?? deletionTimestamp);
    set(
      "deletionGracePeriodSeconds",
      deletionGracePeriodSeconds ?? stored.deletionGracePeriodSeconds,
    );
  }
  return { ...object, metadata };
}
