import type { AddToScheme } from "@kubets/apimachinery";
import { addConversion, addGroup } from "../installing/group.js";
import { assuredShares, zeroShares } from "./conversion/priority-level.js";
import * as v1 from "./v1.gen.js";
import * as v1beta1 from "./v1beta1.gen.js";
import * as v1beta2 from "./v1beta2.gen.js";
import * as v1beta3 from "./v1beta3.gen.js";
import { versionDefaults } from "./version-defaults.js";

/**
 * Registers `flowcontrol.apiserver.k8s.io` v1 and its three betas, with defaults and conversions.
 *
 * @example
 * import { install } from "@kubets/api/flowcontrol/install";
 *
 * const scheme = unwrap(buildScheme(install));
 */
export const install: AddToScheme = (registry) => {
  addGroup(registry, { versions: [v1, v1beta3, v1beta2, v1beta1], defaults: versionDefaults });
  const home = v1.PriorityLevelConfiguration;
  addConversion(registry, v1beta3.PriorityLevelConfiguration, home, zeroShares);
  addConversion(registry, v1beta2.PriorityLevelConfiguration, home, assuredShares);
  addConversion(registry, v1beta1.PriorityLevelConfiguration, home, assuredShares);
};
