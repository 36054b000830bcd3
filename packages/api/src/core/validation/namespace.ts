import { eachUnindexed, must } from "../../checks/combinators.js";
import type { Check, Field } from "../../checks/field.js";
import { qualifiedName } from "../../checks/names.js";
import { standardFinalizer } from "../../checks/object-meta.js";
import type { Namespace } from "../v1.gen.js";

const level: Check<string> = must(
  (name) => ["privileged", "baseline", "restricted"].includes(name),
  "must be one of privileged, baseline, restricted",
);
const version: Check<string> = must(
  (text) => /^(latest|v1\.(0|[1-9]\d*))$/.test(text),
  'must be "latest" or "v1.x"',
);

export function validateNamespace(namespace: Field<Namespace>): void {
  const finalizers = namespace.at("spec").at("finalizers");
  finalizers.check(eachUnindexed(qualifiedName), eachUnindexed(standardFinalizer));
  // The PodSecurity admission plugin, which is on by default, reads these labels.
  for (const [key, label] of namespace.at("metadata").at("labels").entries()) {
    const match = /^pod-security\.kubernetes\.io\/(?:enforce|audit|warn)(-version)?$/.exec(key);
    if (match) label.check(match[1] ? version : level);
  }
}
