import { type Defaulter, hasNone, type KindDefaults, onCopy } from "../../defaulting/on-copy.js";
import * as v1 from "../v1.gen.js";

/** It shares the schemas with its input: they hold no defaults, and can be a megabyte each. */
export const defaultCustomResourceDefinition: Defaulter<v1.CustomResourceDefinition> = (crd) => {
  const { names, conversion = { strategy: "None" }, versions } = crd.spec;
  const stored = versions.find(({ storage }) => storage)?.name;
  const lacksStored = stored !== undefined && hasNone(crd.status?.storedVersions);
  return {
    ...crd,
    spec: { ...crd.spec, names: defaultNames(names), conversion: defaultConversion(conversion) },
    ...(lacksStored && { status: { ...crd.status, storedVersions: [stored] } }),
  };
};

const defaultNames: Defaulter<v1.CustomResourceDefinitionNames> = onCopy((names) => {
  if (!names.kind) return;
  names.singular ||= names.kind.toLowerCase();
  names.listKind ||= `${names.kind}List`;
});

const defaultConversion: Defaulter<v1.CustomResourceConversion> = onCopy(({ webhook }) => {
  if (webhook?.clientConfig?.service) webhook.clientConfig.service.port ??= 443;
});

export const apiextensionsDefaults: readonly KindDefaults[] = [
  { codec: v1.CustomResourceDefinition, apply: defaultCustomResourceDefinition },
];
