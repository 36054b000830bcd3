import { type Defaulter, hasNone, type KindDefaults, onCopy } from "../../defaulting/on-copy.js";
import * as v1 from "../v1.gen.js";

export const defaultNetworkPolicy: Defaulter<v1.NetworkPolicy> = onCopy((policy) => {
  policy.spec ??= {};
  const { spec } = policy;
  for (const rule of [...(spec.ingress ?? []), ...(spec.egress ?? [])]) {
    for (const port of rule.ports ?? []) port.protocol ??= "TCP";
  }
  if (hasNone(spec.policyTypes)) {
    spec.policyTypes = hasNone(spec.egress) ? ["Ingress"] : ["Ingress", "Egress"];
  }
});

export const defaultIngressClass: Defaulter<v1.IngressClass> = onCopy(({ spec }) => {
  if (spec?.parameters) spec.parameters.scope ??= "Cluster";
});

export const networkingDefaults: readonly KindDefaults[] = [
  { codec: v1.IngressClass, apply: defaultIngressClass },
  { codec: v1.NetworkPolicy, apply: defaultNetworkPolicy },
];
