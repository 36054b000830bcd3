import type { AddToScheme } from "@kubets/apimachinery";
import { onCopy } from "../defaulting/on-copy.js";
import { addConversion, addGroup } from "../installing/group.js";
import { inheritDefaults } from "../installing/inherited-defaults.js";
import { definition, versionsOf } from "./conversion/definition.js";
import { apiextensionsDefaults } from "./defaults/index.js";
import * as v1 from "./v1.gen.js";
import * as v1beta1 from "./v1beta1.gen.js";

function fillDefinition({ spec }: v1beta1.CustomResourceDefinition): void {
  spec.scope ||= "Namespaced";
  spec.versions = versionsOf(spec) ?? [];
  if (spec.versions[0]) spec.version ||= spec.versions[0].name;
  spec.preserveUnknownFields ??= true;
  const { conversion } = spec;
  if (conversion?.strategy === "Webhook" && !conversion.conversionReviewVersions?.length) {
    conversion.conversionReviewVersions = ["v1beta1"];
  }
  if (conversion?.webhookClientConfig?.service) conversion.webhookClientConfig.service.port ??= 443;
}

/**
 * Registers `apiextensions.k8s.io` v1 and v1beta1, with their defaults and conversions.
 *
 * @example
 * import { install } from "@kubets/api/apiextensions/install";
 *
 * const scheme = unwrap(buildScheme(install));
 */
export const install: AddToScheme = (registry) => {
  const removedDefaults = inheritDefaults(v1beta1, apiextensionsDefaults, [
    { codec: v1beta1.CustomResourceDefinition, apply: onCopy(fillDefinition) },
  ]);
  addGroup(registry, {
    versions: [v1, v1beta1],
    defaults: [...apiextensionsDefaults, ...removedDefaults],
  });
  addConversion(
    registry,
    v1beta1.CustomResourceDefinition,
    v1.CustomResourceDefinition,
    definition,
  );
};
