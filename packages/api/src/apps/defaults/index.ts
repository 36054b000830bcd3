import { fillPodTemplate } from "../../core/defaults/pod-spec.js";
import { fillClaim } from "../../core/defaults/storage.js";
import { type Defaulter, type KindDefaults, onCopy } from "../../defaulting/on-copy.js";
import * as v1 from "../v1.gen.js";

export const defaultDeployment: Defaulter<v1.Deployment> = onCopy(({ spec }) => {
  if (!spec) return;
  spec.replicas ??= 1;
  spec.revisionHistoryLimit ??= 10;
  spec.progressDeadlineSeconds ??= 600;
  spec.strategy ??= {};
  fillRollingUpdate(spec.strategy, { maxUnavailable: "25%", maxSurge: "25%" });
  fillPodTemplate(spec.template);
});

export const defaultDaemonSet: Defaulter<v1.DaemonSet> = onCopy(({ spec }) => {
  if (!spec) return;
  spec.revisionHistoryLimit ??= 10;
  spec.updateStrategy ??= {};
  fillRollingUpdate(spec.updateStrategy, { maxUnavailable: 1, maxSurge: 0 });
  fillPodTemplate(spec.template);
});

export const defaultReplicaSet: Defaulter<v1.ReplicaSet> = onCopy(({ spec }) => {
  if (!spec) return;
  spec.replicas ??= 1;
  fillPodTemplate(spec.template);
});

export const defaultStatefulSet: Defaulter<v1.StatefulSet> = onCopy(({ spec }) => {
  if (!spec) return;
  spec.replicas ??= 1;
  spec.revisionHistoryLimit ??= 10;
  spec.podManagementPolicy ||= "OrderedReady";
  spec.persistentVolumeClaimRetentionPolicy ??= {};
  spec.persistentVolumeClaimRetentionPolicy.whenDeleted ||= "Retain";
  spec.persistentVolumeClaimRetentionPolicy.whenScaled ||= "Retain";
  spec.updateStrategy ??= {};
  const strategy = spec.updateStrategy;
  // A manifest that names the type gets no `rollingUpdate`.
  if (!strategy.type) strategy.rollingUpdate ??= {};
  strategy.type ||= "RollingUpdate";
  if (strategy.type === "RollingUpdate" && strategy.rollingUpdate) {
    strategy.rollingUpdate.partition ??= 0;
  }
  fillPodTemplate(spec.template);
  for (const claim of spec.volumeClaimTemplates ?? []) {
    fillClaim(Object.assign(claim, { apiVersion: "v1", kind: "PersistentVolumeClaim" }));
  }
});

function fillRollingUpdate(
  strategy: v1.DeploymentStrategy | v1.DaemonSetUpdateStrategy,
  { maxUnavailable, maxSurge }: v1.RollingUpdateDeployment,
): void {
  strategy.type ||= "RollingUpdate";
  if (strategy.type !== "RollingUpdate") return;
  strategy.rollingUpdate ??= {};
  strategy.rollingUpdate.maxUnavailable ??= maxUnavailable;
  strategy.rollingUpdate.maxSurge ??= maxSurge;
}

export const appsDefaults: readonly KindDefaults[] = [
  { codec: v1.DaemonSet, apply: defaultDaemonSet },
  { codec: v1.Deployment, apply: defaultDeployment },
  { codec: v1.ReplicaSet, apply: defaultReplicaSet },
  { codec: v1.StatefulSet, apply: defaultStatefulSet },
];
