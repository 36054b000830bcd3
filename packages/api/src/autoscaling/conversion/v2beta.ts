import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import type { Conversion } from "../../installing/group.js";
import type * as v2 from "../v2.gen.js";
import type * as v2beta1 from "../v2beta1.gen.js";
import type * as v2beta2 from "../v2beta2.gen.js";
import { behaviorText, keeping, keptBehavior, keptText } from "./annotations.js";
import { flattenStatus, nestStatus } from "./current-metrics.js";
import { flattenMetric, nestMetric } from "./metrics.js";

/** It has flat metrics, and keeps `behavior` in an annotation. */
export const autoscalerV2beta1: Conversion<
  v2beta1.HorizontalPodAutoscaler,
  v2.HorizontalPodAutoscaler
> = {
  toHub: ({ spec, status, ...old }) =>
    pipe(
      {
        ...old,
        spec: spec && {
          ...spec,
          metrics: spec.metrics?.map(nestMetric),
          behavior: keptBehavior(old),
        },
        status: status && { ...status, currentMetrics: status.currentMetrics?.map(nestStatus) },
      },
      keeping(),
      E.right,
    ),
  fromHub: ({ spec, status, ...hub }) =>
    pipe(
      {
        ...hub,
        spec: spec && { ...spec, metrics: spec.metrics?.map(flattenMetric), behavior: undefined },
        status: status && { ...status, currentMetrics: status.currentMetrics?.map(flattenStatus) },
      },
      keeping({ behavior: behaviorText(spec?.behavior) }),
      E.right,
    ),
};

/** It keeps the two tolerances in annotations. */
export const autoscalerV2beta2: Conversion<
  v2beta2.HorizontalPodAutoscaler,
  v2.HorizontalPodAutoscaler
> = {
  toHub: (old) =>
    pipe(
      withTolerances(
        old,
        keptText(old, "scale-up-tolerance"),
        keptText(old, "scale-down-tolerance"),
      ),
      keeping(),
      E.right,
    ),
  fromHub: (hub) =>
    pipe(
      withTolerances(hub, undefined, undefined),
      keeping({
        "scale-up-tolerance": hub.spec?.behavior?.scaleUp?.tolerance?.toString(),
        "scale-down-tolerance": hub.spec?.behavior?.scaleDown?.tolerance?.toString(),
      }),
      E.right,
    ),
};

type Autoscaler = Omit<v2.HorizontalPodAutoscaler, "apiVersion">;

function withTolerances(
  object: Autoscaler,
  up: string | undefined,
  down: string | undefined,
): Autoscaler {
  const { spec } = object;
  if (!spec || !(spec.behavior || up || down)) return object;
  const set = (rules: v2.HPAScalingRules | undefined, tolerance?: string): typeof rules =>
    rules || tolerance ? { ...rules, tolerance } : undefined;
  const scaleUp = set(spec.behavior?.scaleUp, up);
  const scaleDown = set(spec.behavior?.scaleDown, down);
  return { ...object, spec: { ...spec, behavior: { ...spec.behavior, scaleUp, scaleDown } } };
}
