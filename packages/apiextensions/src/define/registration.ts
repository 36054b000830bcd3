import {
  type AddToScheme,
  type AnyKindCodec,
  formatGroupVersion,
  type JsonObject,
  supportFieldLabels,
} from "@kubets/apimachinery";
import * as k from "@kubets/apimachinery/codec";
import { ListMeta } from "@kubets/apimachinery/meta/v1";
import * as E from "fp-ts/lib/Either.js";
import { applyDefaults } from "../structural/shape/defaults.js";
import type { PublishedVersion } from "./crd.js";

export interface DefinedVersion extends PublishedVersion {
  readonly codec: AnyKindCodec;
}

/** Registers each version with its list, defaults and field labels, around one hub. */
export function registration(
  versions: readonly DefinedVersion[],
  hub: AnyKindCodec,
  isNamespaced: boolean,
): AddToScheme {
  const metadataLabels = ["metadata.name", ...(isNamespaced ? ["metadata.namespace"] : [])];
  const codecs = versions.map(({ codec }) => codec);
  // Made once: a codec is an identity, and a scheme may be given the same step twice.
  const lists = codecs.map((codec) =>
    k.kind(formatGroupVersion(codec.gvk), `${codec.gvk.kind}List`, {
      metadata: k.optional(ListMeta),
      items: k.items(codec),
    }),
  );
  return (registry) => {
    registry.addKnownTypes(...codecs, ...lists);
    registry.addHub(hub, codecs);
    for (const { codec, schema, selectableFields = [] } of versions) {
      const labels = [...metadataLabels, ...selectableFields.map((path) => path.slice(1))];
      registry.addFieldLabelConversionFunc(codec, supportFieldLabels(labels));
      registry.addDefaultingFunc(codec, (object) => {
        const wire: JsonObject = structuredClone(codec.encode(object));
        applyDefaults(schema, wire);
        return E.getOrElse(() => object)(codec.decode(wire));
      });
    }
  };
}
