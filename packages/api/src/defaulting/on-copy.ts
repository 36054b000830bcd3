import type { GroupVersionKind, JsonObject, KubeObject } from "@kubets/apimachinery";
import type { AnyCodec } from "@kubets/apimachinery/codec";
import { copyOf } from "../codec/copy.js";

/** The defaulting function of one kind in one version. */
export interface KindDefaults {
  readonly codec: AnyCodec & { readonly gvk: GroupVersionKind };
  apply(object: KubeObject): KubeObject;
}

/** Returns a copy with the defaults set. */
export type Defaulter<A> = (object: A) => A;

/** Makes a pure function of one that fills an object in place. */
export function onCopy<A extends JsonObject>(fill: (object: A) => void): Defaulter<A> {
  return (object) => {
    const copy = copyOf(object);
    fill(copy);
    return copy;
  };
}

/** Whether a list or map has no members, which Go does not tell from its absence. */
export function hasNone(collection: object | undefined): boolean {
  return collection === undefined || Object.keys(collection).length === 0;
}
