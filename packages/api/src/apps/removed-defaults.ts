import { type KindDefaults, onCopy } from "../defaulting/on-copy.js";
import { inheritDefaults } from "../installing/inherited-defaults.js";
import { appsDefaults } from "./defaults/index.js";
import { fillImpliedLabels } from "./implied-labels.js";
import * as v1beta1 from "./v1beta1.gen.js";
import * as v1beta2 from "./v1beta2.gen.js";

function fillDeployment(deployment: v1beta1.Deployment): void {
  fillImpliedLabels(deployment);
  if (deployment.spec) deployment.spec.revisionHistoryLimit ??= 2;
}

function fillStatefulSet(set: v1beta1.StatefulSet): void {
  fillImpliedLabels(set);
  if (!set.spec) return;
  set.spec.updateStrategy ??= {};
  set.spec.updateStrategy.type ||= "OnDelete";
}

export const removedDefaults: readonly KindDefaults[] = [
  ...inheritDefaults(v1beta2, appsDefaults),
  ...inheritDefaults(v1beta1, appsDefaults, [
    { codec: v1beta1.Deployment, apply: onCopy(fillDeployment) },
    { codec: v1beta1.StatefulSet, apply: onCopy(fillStatefulSet) },
  ]),
];
