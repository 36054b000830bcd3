import type { Ingress } from "./v1beta1.gen.js";

/** The default of an Ingress before v1, which requires a type on each path. */
export function fillPathTypes({ spec }: Pick<Ingress, "spec">): void {
  for (const rule of spec?.rules ?? []) {
    for (const path of rule.http?.paths ?? []) path.pathType ??= "ImplementationSpecific";
  }
}
