import type { KubeObject } from "@kubets/apimachinery";
import { kindsOf } from "../catalog/kinds-of.js";
import type { KindDefaults } from "../defaulting/on-copy.js";

/**
 * The defaults of a removed version: first its `own`, where they differ, and then those of its
 * successor, for whatever is still unset. The two must agree on the fields that the successor fills.
 */
export function inheritDefaults(
  version: object,
  successor: readonly KindDefaults[],
  own: readonly KindDefaults[] = [],
): KindDefaults[] {
  return kindsOf(version).flatMap((codec) => {
    const steps = [
      ...own.filter((entry) => entry.codec === codec),
      ...successor.filter((entry) => entry.codec.gvk.kind === codec.gvk.kind),
    ];
    const apply = (object: KubeObject): KubeObject =>
      steps.reduce((filled, step) => step.apply(filled), object);
    return steps.length > 0 ? [{ codec, apply }] : [];
  });
}
