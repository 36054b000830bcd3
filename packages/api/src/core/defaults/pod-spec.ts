import type { ObjectMeta } from "@kubets/apimachinery/meta/v1";
import { hasNone } from "../../defaulting/on-copy.js";
import type { PodSpec, PodTemplateSpec } from "../v1.gen.js";
import { fillContainer } from "./container.js";
import { roundResources } from "./resources.js";
import { fillVolume } from "./storage.js";

/** Annotations that once stood for `initContainers`, and that the server now discards. */
const retiredAnnotations = [
  "pod.alpha.kubernetes.io/init-containers",
  "pod.beta.kubernetes.io/init-containers",
  "pod.alpha.kubernetes.io/init-container-statuses",
  "pod.beta.kubernetes.io/init-container-statuses",
];

/** The defaults that a Pod shares with the template of every workload. */
export function fillPodTemplate(template: PodTemplateSpec | undefined): void {
  if (template?.spec) fillPodSpec(template.spec);
  if (template?.metadata) dropRetiredAnnotations(template.metadata);
}

function fillPodSpec(spec: PodSpec): void {
  spec.dnsPolicy ||= "ClusterFirst";
  spec.restartPolicy ||= "Always";
  spec.schedulerName ||= "default-scheduler";
  spec.securityContext ??= {};
  spec.terminationGracePeriodSeconds ??= 30;
  const account = spec.serviceAccountName || spec.serviceAccount;
  if (account) Object.assign(spec, { serviceAccount: account, serviceAccountName: account });
  for (const containers of [spec.initContainers, spec.containers, spec.ephemeralContainers]) {
    containers?.forEach(fillContainer);
  }
  spec.volumes?.forEach(fillVolume);
  roundResources(spec.overhead, spec.resources?.limits, spec.resources?.requests);
}

function dropRetiredAnnotations(metadata: ObjectMeta): void {
  const { annotations } = metadata;
  if (!annotations || !retiredAnnotations.some((name) => name in annotations)) return;
  for (const name of retiredAnnotations) delete annotations[name];
  if (hasNone(annotations)) delete metadata.annotations;
}
