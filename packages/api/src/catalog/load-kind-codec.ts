import type { GroupVersionKind, Unstructured } from "@kubets/apimachinery";
import type { KindCodec } from "@kubets/apimachinery/codec";
import { isKindCodec } from "./kinds-of.js";
import { servedVersions } from "./served-versions.gen.js";

/** The codec of a built-in kind in a served version. It loads that one version, and no other. */
export async function loadKindCodec({
  group,
  version,
  kind,
}: GroupVersionKind): Promise<KindCodec<Unstructured> | undefined> {
  const module = await servedVersions.get(group === "" ? version : `${group}/${version}`)?.();
  const exported: unknown = module && Reflect.get(module, kind);
  return isKindCodec(exported) ? exported : undefined;
}
