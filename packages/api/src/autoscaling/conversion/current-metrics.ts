import type * as v2 from "../v2.gen.js";
import type * as flat from "../v2beta1.gen.js";
import { ordered, orderedSelector } from "./metrics.js";

export function nestStatus(metric: flat.MetricStatus): v2.MetricStatus {
  const { object, pods, resource, containerResource, external } = metric;
  return {
    ...metric,
    object: object && {
      describedObject: object.target,
      metric: { name: object.metricName, selector: object.selector },
      current: { value: object.currentValue, averageValue: object.averageValue },
    },
    pods: pods && {
      metric: { name: pods.metricName, selector: pods.selector },
      current: { averageValue: pods.currentAverageValue },
    },
    resource: resource && nestUsage(resource),
    containerResource: containerResource && {
      container: containerResource.container,
      ...nestUsage(containerResource),
    },
    external: external && {
      metric: { name: external.metricName, selector: external.metricSelector },
      current: { value: external.currentValue, averageValue: external.currentAverageValue },
    },
  };
}

function nestUsage(usage: flat.ResourceMetricStatus): v2.ResourceMetricStatus {
  const { name, currentAverageUtilization, currentAverageValue } = usage;
  return {
    name,
    current: { averageUtilization: currentAverageUtilization, averageValue: currentAverageValue },
  };
}

export function flattenStatus(metric: v2.MetricStatus): flat.MetricStatus {
  const { type, object, pods, resource, containerResource, external, ...unknown } = metric;
  return {
    type,
    object: object && {
      target: ordered(object.describedObject),
      metricName: object.metric.name,
      currentValue: object.current.value ?? "0",
      selector: orderedSelector(object.metric),
      averageValue: object.current.averageValue,
    },
    pods: pods && {
      metricName: pods.metric.name,
      currentAverageValue: pods.current.averageValue ?? "0",
      selector: orderedSelector(pods.metric),
    },
    resource: resource && flattenUsage(resource),
    containerResource: containerResource && {
      ...flattenUsage(containerResource),
      container: containerResource.container,
    },
    external: external && {
      metricName: external.metric.name,
      metricSelector: orderedSelector(external.metric),
      currentValue: external.current.value ?? "0",
      currentAverageValue: external.current.averageValue,
    },
    ...unknown,
  };
}

function flattenUsage({ name, current }: v2.ResourceMetricStatus): flat.ResourceMetricStatus {
  return {
    name,
    currentAverageUtilization: current.averageUtilization,
    currentAverageValue: current.averageValue ?? "0",
  };
}
