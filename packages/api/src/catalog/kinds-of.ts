import type { Unstructured } from "@kubets/apimachinery";
import { Codec, type KindCodec } from "@kubets/apimachinery/codec";

export function isKindCodec(value: unknown): value is KindCodec<Unstructured> {
  return value instanceof Codec && "gvk" in value;
}

/** The kinds among the exports of a generated module. */
export function kindsOf(module: object): KindCodec<Unstructured>[] {
  return Object.values(module).filter(isKindCodec);
}
