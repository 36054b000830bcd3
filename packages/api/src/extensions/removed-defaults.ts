import { appsDefaults } from "../apps/defaults/index.js";
import { fillImpliedLabels } from "../apps/implied-labels.js";
import { hasNone, type KindDefaults, onCopy } from "../defaulting/on-copy.js";
import { inheritDefaults } from "../installing/inherited-defaults.js";
import { fillPathTypes } from "../networking/path-types.js";
import * as v1beta1 from "./v1beta1.gen.js";

/** No deadline, and no limit to the history. */
const unlimited = 2 ** 31 - 1;

function fillDeployment(deployment: v1beta1.Deployment): void {
  fillImpliedLabels(deployment);
  const { spec } = deployment;
  if (!spec) return;
  spec.progressDeadlineSeconds ??= unlimited;
  spec.revisionHistoryLimit ??= unlimited;
  spec.strategy ??= {};
  if ((spec.strategy.type || "RollingUpdate") !== "RollingUpdate") return;
  spec.strategy.rollingUpdate ??= {};
  spec.strategy.rollingUpdate.maxSurge ??= 1;
  spec.strategy.rollingUpdate.maxUnavailable ??= 1;
}

function fillDaemonSet(set: v1beta1.DaemonSet): void {
  fillImpliedLabels(set);
  if (!set.spec) return;
  set.spec.updateStrategy ??= {};
  set.spec.updateStrategy.type ||= "OnDelete";
}

/** Unlike v1, it leaves a port's protocol unset. */
function fillNetworkPolicy(policy: v1beta1.NetworkPolicy): void {
  const { policyTypes, egress } = policy.spec ?? {};
  if (!hasNone(policyTypes)) return;
  policy.spec = {
    ...policy.spec,
    policyTypes: ["Ingress", ...(hasNone(egress) ? [] : ["Egress"])],
  };
}

export const removedDefaults: readonly KindDefaults[] = inheritDefaults(v1beta1, appsDefaults, [
  { codec: v1beta1.DaemonSet, apply: onCopy(fillDaemonSet) },
  { codec: v1beta1.Deployment, apply: onCopy(fillDeployment) },
  { codec: v1beta1.Ingress, apply: onCopy<v1beta1.Ingress>(fillPathTypes) },
  { codec: v1beta1.NetworkPolicy, apply: onCopy(fillNetworkPolicy) },
  { codec: v1beta1.ReplicaSet, apply: onCopy<v1beta1.ReplicaSet>(fillImpliedLabels) },
]);
