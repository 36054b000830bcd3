import { type AddToScheme, supportFieldLabels } from "@kubets/apimachinery";
import { onCopy } from "../defaulting/on-copy.js";
import { addGroup } from "../installing/group.js";
import * as v1 from "./v1.gen.js";
import * as v1beta1 from "./v1beta1.gen.js";

/** A server also derived `signerName` from the encoded request. That is left to the author. */
function fillRequest({ spec, status }: v1beta1.CertificateSigningRequest): void {
  if (spec) spec.usages ??= ["digital signature", "key encipherment"];
  for (const condition of status?.conditions ?? []) condition.status ||= "True";
}

/**
 * Registers `certificates.k8s.io` v1 and v1beta1, with defaults, conversions and field labels.
 *
 * @example
 * import { install } from "@kubets/api/certificates/install";
 *
 * const scheme = unwrap(buildScheme(install));
 */
export const install: AddToScheme = (registry) => {
  addGroup(registry, {
    versions: [v1, v1beta1],
    defaults: [{ codec: v1beta1.CertificateSigningRequest, apply: onCopy(fillRequest) }],
  });
  const labels = supportFieldLabels(["metadata.name", "spec.signerName"]);
  registry.addFieldLabelConversionFunc(v1.CertificateSigningRequest, labels);
  registry.addFieldLabelConversionFunc(v1beta1.CertificateSigningRequest, labels);
};
