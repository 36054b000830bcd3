import type { AddToScheme } from "@kubets/apimachinery";
import { hasNone, onCopy } from "../defaulting/on-copy.js";
import { addConversion, addGroup } from "../installing/group.js";
import { autoscalerV1, defaultUtilization } from "./conversion/v1.js";
import { autoscalerV2beta1, autoscalerV2beta2 } from "./conversion/v2beta.js";
import { autoscalingDefaults, defaultHorizontalPodAutoscaler } from "./defaults/index.js";
import * as v1 from "./v1.gen.js";
import * as v2 from "./v2.gen.js";
import * as v2beta1 from "./v2beta1.gen.js";
import * as v2beta2 from "./v2beta2.gen.js";

function fillV2beta1({ spec }: v2beta1.HorizontalPodAutoscaler): void {
  if (!spec) return;
  spec.minReplicas ??= 1;
  const resource = { name: "cpu", targetAverageUtilization: defaultUtilization };
  if (hasNone(spec.metrics)) spec.metrics = [{ type: "Resource", resource }];
}

/**
 * Registers `autoscaling` v2, v1, v2beta1 and v2beta2, with their defaults and conversions.
 *
 * @example
 * import { install } from "@kubets/api/autoscaling/install";
 *
 * const scheme = unwrap(buildScheme(install));
 */
export const install: AddToScheme = (registry) => {
  addGroup(registry, {
    versions: [v2, v1, v2beta1, v2beta2],
    defaults: [
      ...autoscalingDefaults,
      { codec: v2beta1.HorizontalPodAutoscaler, apply: onCopy(fillV2beta1) },
      { codec: v2beta2.HorizontalPodAutoscaler, apply: defaultHorizontalPodAutoscaler },
    ],
  });
  const home = v2.HorizontalPodAutoscaler;
  addConversion(registry, v1.HorizontalPodAutoscaler, home, autoscalerV1);
  addConversion(registry, v2beta1.HorizontalPodAutoscaler, home, autoscalerV2beta1);
  addConversion(registry, v2beta2.HorizontalPodAutoscaler, home, autoscalerV2beta2);
};
