import type { LabelSelector } from "@kubets/apimachinery/meta/v1";
import type * as v2 from "../v2.gen.js";
import type * as flat from "../v2beta1.gen.js";

// The flat form of a metric is that of v2beta1, and of v1's annotations. Its fields are written in
// the order in which a server writes them there.

export function nestMetric(metric: flat.MetricSpec): v2.MetricSpec {
  const { object, pods, resource, containerResource, external } = metric;
  return {
    ...metric,
    object: object && {
      describedObject: object.target,
      metric: { name: object.metricName, selector: object.selector },
      target: {
        type: object.averageValue === undefined ? "Value" : "AverageValue",
        value: object.targetValue,
        averageValue: object.averageValue,
      },
    },
    pods: pods && {
      metric: { name: pods.metricName, selector: pods.selector },
      target: { type: "AverageValue", averageValue: pods.targetAverageValue },
    },
    resource: resource && nestResource(resource),
    containerResource: containerResource && {
      container: containerResource.container,
      ...nestResource(containerResource),
    },
    external: external && {
      metric: { name: external.metricName, selector: external.metricSelector },
      target: {
        type: external.targetValue === undefined ? "AverageValue" : "Value",
        value: external.targetValue,
        averageValue: external.targetAverageValue,
      },
    },
  };
}

function nestResource(source: flat.ResourceMetricSource): v2.ResourceMetricSource {
  return {
    name: source.name,
    target: {
      type: source.targetAverageUtilization === undefined ? "AverageValue" : "Utilization",
      averageUtilization: source.targetAverageUtilization,
      averageValue: source.targetAverageValue,
    },
  };
}

export function flattenMetric(metric: v2.MetricSpec): flat.MetricSpec {
  const { type, object, pods, resource, containerResource, external, ...unknown } = metric;
  return {
    type,
    object: object && {
      target: ordered(object.describedObject),
      metricName: object.metric.name,
      targetValue: object.target.value,
      selector: orderedSelector(object.metric),
      averageValue: object.target.averageValue,
    },
    pods: pods && {
      metricName: pods.metric.name,
      targetAverageValue: pods.target.averageValue ?? "0",
      selector: orderedSelector(pods.metric),
    },
    resource: resource && flattenResource(resource),
    containerResource: containerResource && {
      ...flattenResource(containerResource),
      container: containerResource.container,
    },
    external: external && {
      metricName: external.metric.name,
      metricSelector: orderedSelector(external.metric),
      targetValue: external.target.value,
      targetAverageValue: external.target.averageValue,
    },
    ...unknown,
  };
}

function flattenResource({ name, target }: v2.ResourceMetricSource): flat.ResourceMetricSource {
  return {
    name,
    targetAverageUtilization: target.averageUtilization,
    targetAverageValue: target.averageValue,
  };
}

export function ordered({
  kind,
  name,
  apiVersion,
}: v2.CrossVersionObjectReference): v2.CrossVersionObjectReference {
  return { kind, name, apiVersion };
}

export function orderedSelector({ selector }: v2.MetricIdentifier): LabelSelector | undefined {
  if (!selector) return undefined;
  const { matchLabels, matchExpressions } = selector;
  return {
    matchLabels:
      matchLabels &&
      Object.fromEntries(Object.entries(matchLabels).sort(([a], [b]) => (a < b ? -1 : 1))),
    matchExpressions: matchExpressions?.map(({ key, operator, values }) => ({
      key,
      operator,
      values,
    })),
  };
}
