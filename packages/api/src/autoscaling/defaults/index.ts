import { type Defaulter, hasNone, type KindDefaults, onCopy } from "../../defaulting/on-copy.js";
import * as v1 from "../v1.gen.js";
import * as v2 from "../v2.gen.js";

const defaultUtilization = 80;

export const defaultHorizontalPodAutoscalerV1: Defaulter<v1.HorizontalPodAutoscaler> = onCopy(
  ({ spec, metadata }) => {
    if (!spec) return;
    spec.minReplicas ??= 1;
    const otherMetrics = metadata?.annotations?.["autoscaling.alpha.kubernetes.io/metrics"];
    if (otherMetrics === undefined) spec.targetCPUUtilizationPercentage ??= defaultUtilization;
  },
);

export const defaultHorizontalPodAutoscaler: Defaulter<v2.HorizontalPodAutoscaler> = onCopy(
  ({ spec }) => {
    if (!spec) return;
    spec.minReplicas ??= 1;
    if (hasNone(spec.metrics)) {
      const target = { type: "Utilization", averageUtilization: defaultUtilization };
      spec.metrics = [{ type: "Resource", resource: { name: "cpu", target } }];
    }
    if (spec.behavior) fillBehavior(spec.behavior);
  },
);

/** The window for scaling down stays unset: the controller's own flag decides it. */
function fillBehavior(behavior: v2.HorizontalPodAutoscalerBehavior): void {
  const policy = (type: string, value: number): v2.HPAScalingPolicy => ({
    type,
    value,
    periodSeconds: 15,
  });
  behavior.scaleUp ??= {};
  behavior.scaleUp.stabilizationWindowSeconds ??= 0;
  behavior.scaleUp.selectPolicy ??= "Max";
  behavior.scaleUp.policies ??= [policy("Pods", 4), policy("Percent", 100)];
  behavior.scaleDown ??= {};
  behavior.scaleDown.selectPolicy ??= "Max";
  behavior.scaleDown.policies ??= [policy("Percent", 100)];
}

export const autoscalingDefaults: readonly KindDefaults[] = [
  { codec: v1.HorizontalPodAutoscaler, apply: defaultHorizontalPodAutoscalerV1 },
  { codec: v2.HorizontalPodAutoscaler, apply: defaultHorizontalPodAutoscaler },
];
