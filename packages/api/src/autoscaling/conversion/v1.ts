import type { Hub, JsonValue } from "@kubets/apimachinery";
import * as k from "@kubets/apimachinery/codec";
import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import type { Conversion } from "../../installing/group.js";
import type * as v1 from "../v1.gen.js";
import * as v2 from "../v2.gen.js";
import * as flat from "../v2beta1.gen.js";
import { behaviorText, keeping, kept, keptBehavior, listText } from "./annotations.js";
import { flattenStatus, nestStatus } from "./current-metrics.js";
import { flattenMetric, nestMetric } from "./metrics.js";

type Old = v1.HorizontalPodAutoscaler;

/** The target of an autoscaler that names no metric. */
export const defaultUtilization = 80;

/** Version 1 has a field for CPU utilization alone, and keeps the rest in annotations. */
export const autoscalerV1: Conversion<Old, v2.HorizontalPodAutoscaler> = {
  toHub: (old) =>
    pipe({ ...old, spec: specToHub(old), status: statusToHub(old) }, keeping(), E.right),
  fromHub: (hub) =>
    pipe(
      {
        ...hub,
        spec: hub.spec && specFromHub(hub.spec),
        status: hub.status && statusFromHub(hub.status),
      },
      keepingRestOf(hub),
      E.right,
    ),
};

function specToHub(old: Old): v2.HorizontalPodAutoscalerSpec | undefined {
  if (!old.spec) return undefined;
  const { targetCPUUtilizationPercentage, ...spec } = old.spec;
  const others = kept(old, "metrics", k.array(flat.MetricSpec)) ?? [];
  const target =
    targetCPUUtilizationPercentage ?? (others.length > 0 ? undefined : defaultUtilization);
  const cpu = { type: "Resource", resource: { name: "cpu", targetAverageUtilization: target } };
  const metrics = [...others, ...(target === undefined ? [] : [cpu])].map(nestMetric);
  return { ...spec, metrics, behavior: keptBehavior(old) };
}

function statusToHub(old: Old): v2.HorizontalPodAutoscalerStatus | undefined {
  const { currentCPUUtilizationPercentage: averageUtilization, ...status } = old.status ?? {};
  const cpu = { type: "Resource", resource: { name: "cpu", current: { averageUtilization } } };
  const currentMetrics =
    kept(old, "current-metrics", k.array(flat.MetricStatus))?.map(nestStatus) ??
    (averageUtilization === undefined ? undefined : [cpu]);
  const conditions = kept(old, "conditions", k.array(v2.HorizontalPodAutoscalerCondition));
  return (old.status ?? currentMetrics ?? conditions) && { ...status, currentMetrics, conditions };
}

function specFromHub({
  metrics,
  behavior: _,
  ...spec
}: v2.HorizontalPodAutoscalerSpec): v1.HorizontalPodAutoscalerSpec {
  const cpu = metrics?.find(isCpuUtilization);
  return { ...spec, targetCPUUtilizationPercentage: cpu?.resource?.target.averageUtilization };
}

function statusFromHub({
  currentMetrics,
  conditions: _,
  ...status
}: v2.HorizontalPodAutoscalerStatus): v1.HorizontalPodAutoscalerStatus {
  const currentCPUUtilizationPercentage = currentMetrics
    ?.filter(({ type, resource }) => type === "Resource" && resource?.name === "cpu")
    .map(({ resource }) => resource?.current.averageUtilization)
    .findLast((utilization) => utilization !== undefined);
  return { ...status, currentCPUUtilizationPercentage };
}

function keepingRestOf({
  spec,
  status,
}: Hub<v2.HorizontalPodAutoscaler>): ReturnType<typeof keeping> {
  const others = spec?.metrics?.filter((metric) => !isCpuUtilization(metric));
  return keeping({
    metrics: listText(others?.map(flattenMetric).map(withTargetValue)),
    behavior: behaviorText(spec?.behavior),
    "current-metrics": listText(status?.currentMetrics?.map(flattenStatus)),
    conditions: listText(status?.conditions?.map(conditionAsWritten)),
  });
}

function isCpuUtilization({ type, resource }: v2.MetricSpec): boolean {
  const utilization = resource?.target.averageUtilization;
  return type === "Resource" && resource?.name === "cpu" && utilization !== undefined;
}

function withTargetValue(metric: flat.MetricSpec): flat.MetricSpec {
  const { object } = metric;
  return object
    ? { ...metric, object: { ...object, targetValue: object.targetValue ?? "0" } }
    : metric;
}

function conditionAsWritten(condition: v2.HorizontalPodAutoscalerCondition): JsonValue {
  const { type, status, lastTransitionTime = null, reason, message } = condition;
  return { type, status, lastTransitionTime, reason, message };
}
