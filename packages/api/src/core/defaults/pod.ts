import {
  containerTotals,
  isHugePages,
  isPodLevelResource,
  pickResources,
} from "../../amounts/resource-list.js";
import { hasNone } from "../../defaulting/on-copy.js";
import type { Pod, PodSpec, PodStatus, ResourceRequirements } from "../v1.gen.js";
import { fillPodTemplate } from "./pod-spec.js";

/** A Pod gets more defaults than the template that it was made from. */
export function fillPod(pod: Pod): void {
  fillPodTemplate(pod);
  if (pod.status) alignAddresses(pod.status);
  const { spec } = pod;
  if (!spec) return;
  spec.enableServiceLinks ??= true;
  if (Number(spec.terminationGracePeriodSeconds) < 0) spec.terminationGracePeriodSeconds = 1;
  for (const { resources, ports } of [...(spec.initContainers ?? []), ...spec.containers]) {
    if (resources && !hasNone(resources.limits)) {
      resources.requests = { ...resources.limits, ...resources.requests };
    }
    for (const port of (spec.hostNetwork && ports) || []) {
      if (port.containerPort) port.hostPort ||= port.containerPort;
    }
  }
  if (spec.resources) fillPodResources(spec, spec.resources);
}

/** What the pod does not ask for as a whole comes from its containers, or else from its limits. */
function fillPodResources(spec: PodSpec, resources: ResourceRequirements): void {
  if (hasNone(resources.limits) && hasNone(resources.requests)) return;
  const hugePages = pickResources(
    containerTotals(spec, "limits"),
    (name) => isHugePages(name) && resources.requests?.[name] === undefined,
  );
  const limits = { ...hugePages, ...resources.limits };
  if (hasNone(limits)) return;
  const requests = {
    ...pickResources(limits, isPodLevelResource),
    ...pickResources(containerTotals(spec, "requests"), (name) => /^(cpu|memory)$/.test(name)),
    ...resources.requests,
  };
  resources.limits = limits;
  if (!hasNone(requests)) resources.requests = requests;
}

/** The older single field wins where the two disagree. */
function alignAddresses(status: PodStatus): void {
  const first = status.podIPs?.[0]?.ip;
  if (status.podIP && status.podIP !== first) status.podIPs = [{ ip: status.podIP }];
  else if (first) status.podIP = first;
}
