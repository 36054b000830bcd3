import { each, fields, oneOf, required, requiredBecause, rule } from "../../checks/combinators.js";
import type { Check } from "../../checks/field.js";
import { labelSelector } from "../../checks/labels.js";
import { dnsSubdomain, pathSegment } from "../../checks/names.js";
import { rbacGroup } from "../defaults/index.js";
import type * as v1 from "../v1.gen.js";

const resourceRule: Check<v1.PolicyRule> = fields({
  apiGroups: requiredBecause("resource rules must supply at least one api group"),
  resources: requiredBecause("resource rules must supply at least one resource"),
});

export function policyRules(namespaced: boolean): Check<v1.PolicyRule[]> {
  return each(
    rule(({ nonResourceURLs, apiGroups, resources, resourceNames }, field) => {
      field.at("verbs").check(requiredBecause("verbs must contain at least one value"));
      if (!nonResourceURLs) return resourceRule(field);
      const urls = field.at("nonResourceURLs");
      if (namespaced) urls.invalid("namespaced rules cannot apply to non-resource URLs");
      if (apiGroups || resources || resourceNames) {
        urls.invalid("rules cannot apply to both regular resources and non-resource URLs");
      }
    }),
  );
}

export const aggregationRule: Check<v1.AggregationRule> = fields({
  clusterRoleSelectors: requiredBecause(
    "at least one clusterRoleSelector required if aggregationRule is non-nil",
    each(
      (selector) => selector.passes(labelSelector) || selector.invalid("invalid label selector."),
    ),
  ),
});

function subject(namespaced: boolean): Check<v1.Subject> {
  return rule(({ kind, name, namespace }, field) => {
    field.at("name").check(required());
    if (kind === "ServiceAccount") {
      if (name) dnsSubdomain(field.at("name"));
      field.at("apiGroup").check(oneOf(""));
      if (!namespaced && !namespace) field.at("namespace").required();
    } else if (kind === "User" || kind === "Group") {
      field.at("apiGroup").check(oneOf(rbacGroup));
    } else {
      field.at("kind").unsupported(["ServiceAccount", "User", "Group"]);
    }
  });
}

export function binding(namespaced: boolean): Check<v1.RoleBinding | v1.ClusterRoleBinding> {
  return fields({
    roleRef: fields({
      apiGroup: oneOf(rbacGroup),
      kind: namespaced ? oneOf("Role", "ClusterRole") : oneOf("ClusterRole"),
      name: required(pathSegment),
    }),
    subjects: each(subject(namespaced)),
  });
}
