import type { AddToScheme } from "@kubets/apimachinery";
import { Scale } from "../autoscaling/v1.gen.js";
import { nameAndNamespace, supportOrSay } from "../installing/field-labels.js";
import { addConversion, addGroup } from "../installing/group.js";
import { scale } from "./conversion/scale.js";
import { deployment } from "./conversion/workloads.js";
import { appsDefaults } from "./defaults/index.js";
import { removedDefaults } from "./removed-defaults.js";
import * as v1 from "./v1.gen.js";
import * as v1beta1 from "./v1beta1.gen.js";
import * as v1beta2 from "./v1beta2.gen.js";

/**
 * Registers `apps` v1, v1beta2 and v1beta1, with their defaults, conversions and field labels.
 *
 * @example
 * import { install } from "@kubets/api/apps/install";
 *
 * const scheme = unwrap(buildScheme(install));
 */
export const install: AddToScheme = (registry) => {
  addGroup(registry, {
    versions: [v1, v1beta2, v1beta1],
    homes: [Scale],
    defaults: [...appsDefaults, ...removedDefaults],
  });
  addConversion(registry, v1beta1.Deployment, v1.Deployment, deployment);
  addConversion(registry, v1beta1.Scale, Scale, scale);
  addConversion(registry, v1beta2.Scale, Scale, scale);
  for (const codec of [v1beta1.StatefulSet, v1beta2.StatefulSet]) {
    registry.addFieldLabelConversionFunc(
      codec,
      supportOrSay(
        [...nameAndNamespace, "status.successful"],
        (label) => `field label not supported for apps${codec.gvk.version}.StatefulSet: ${label}`,
      ),
    );
  }
};
