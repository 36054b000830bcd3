import type { AddToScheme } from "@kubets/apimachinery";
import { addConversion, addGroup } from "../installing/group.js";
import { inheritDefaults } from "../installing/inherited-defaults.js";
import { endpointSlice } from "./conversion/endpoint-slice.js";
import { discoveryDefaults } from "./defaults/index.js";
import * as v1 from "./v1.gen.js";
import * as v1beta1 from "./v1beta1.gen.js";

/**
 * Registers `discovery.k8s.io` v1 and v1beta1, with their defaults and conversions.
 *
 * @example
 * import { install } from "@kubets/api/discovery/install";
 *
 * const scheme = unwrap(buildScheme(install));
 */
export const install: AddToScheme = (registry) => {
  addGroup(registry, {
    versions: [v1, v1beta1],
    defaults: [...discoveryDefaults, ...inheritDefaults(v1beta1, discoveryDefaults)],
  });
  addConversion(registry, v1beta1.EndpointSlice, v1.EndpointSlice, endpointSlice);
};
