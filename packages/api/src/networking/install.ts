import type { AddToScheme } from "@kubets/apimachinery";
import { onCopy } from "../defaulting/on-copy.js";
import { addConversion, addGroup } from "../installing/group.js";
import { ingress } from "./conversion/ingress.js";
import { networkingDefaults } from "./defaults/index.js";
import { fillPathTypes } from "./path-types.js";
import * as v1 from "./v1.gen.js";
import * as v1beta1 from "./v1beta1.gen.js";

/**
 * Registers `networking.k8s.io` v1 and v1beta1, with their defaults and conversions.
 *
 * @example
 * import { install } from "@kubets/api/networking/install";
 *
 * const scheme = unwrap(buildScheme(install));
 */
export const install: AddToScheme = (registry) => {
  addGroup(registry, {
    versions: [v1, v1beta1],
    defaults: [
      ...networkingDefaults,
      { codec: v1beta1.Ingress, apply: onCopy<v1beta1.Ingress>(fillPathTypes) },
    ],
  });
  addConversion(registry, v1beta1.Ingress, v1.Ingress, ingress);
};
