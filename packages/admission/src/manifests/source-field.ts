import type { FieldError, Unstructured } from "@kubets/apimachinery";

/** The server's paths for parts of a CRD, and the parts of a v1 manifest that they stand for. */
const definitionPaths: readonly (readonly [RegExp, string])[] = [
  [/^spec\.validation\b/, "spec.versions[0].schema"],
  [/^spec\.(subresources|additionalPrinterColumns|selectableFields)\b/, "spec.versions[0].$1"],
  [/^spec\.version$/, "spec.versions[0].name"],
  [/^spec\.conversion\.webhookClientConfig\b/, "spec.conversion.webhook.clientConfig"],
  [/^spec\.conversion\.(conversionReviewVersions)\b/, "spec.conversion.webhook.$1"],
  [/^status\.storedVersions\b.*/, "spec.versions"],
  [/\.JSONPath$/, ".jsonPath"],
];

/** The field of a manifest at which to point for an error. It is not always the one reported. */
export function sourceField({ field, message }: FieldError, { kind }: Unstructured): string {
  if (field === "<nil>") return /^Invalid value: "": "([^"]*)" must /.exec(message)?.[1] ?? "";
  if (kind !== "CustomResourceDefinition") return field;
  return definitionPaths.reduce((path, [from, to]) => path.replace(from, to), field);
}
