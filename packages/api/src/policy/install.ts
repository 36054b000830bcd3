import type { AddToScheme } from "@kubets/apimachinery";
import { addConversion, addGroup } from "../installing/group.js";
import { budget } from "./conversion/budget.js";
import * as v1 from "./v1.gen.js";
import * as v1beta1 from "./v1beta1.gen.js";

/**
 * Registers `policy` v1 and v1beta1, with their conversions. PodSecurityPolicy is not among them.
 *
 * @example
 * import { install } from "@kubets/api/policy/install";
 *
 * const scheme = unwrap(buildScheme(install));
 */
export const install: AddToScheme = (registry) => {
  addGroup(registry, { versions: [v1, v1beta1] });
  addConversion(registry, v1beta1.PodDisruptionBudget, v1.PodDisruptionBudget, budget);
};
