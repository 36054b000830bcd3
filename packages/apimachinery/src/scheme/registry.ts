import type { AnyCodec } from "../codec/codec.js";
import type { GroupVersionKind } from "../group-version/group-version.js";

export interface SchemeRegistry {
  addKnownTypes(...codecs: (AnyCodec & { readonly gvk: GroupVersionKind })[]): void;
}
export type AddToScheme = (registry: SchemeRegistry) => void;
