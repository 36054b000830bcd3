import type { AddToScheme } from "@kubets/apimachinery";
import { scale } from "../apps/conversion/scale.js";
import { daemonSet, deployment } from "../apps/conversion/workloads.js";
import { install as installApps } from "../apps/install.js";
import * as apps from "../apps/v1.gen.js";
import { DeploymentRollback } from "../apps/v1beta1.gen.js";
import { Scale } from "../autoscaling/v1.gen.js";
import { addConversion, addGroup } from "../installing/group.js";
import { ingress } from "../networking/conversion/ingress.js";
import { install as installNetworking } from "../networking/install.js";
import { Ingress, NetworkPolicy } from "../networking/v1.gen.js";
import { removedDefaults } from "./removed-defaults.js";
import * as v1beta1 from "./v1beta1.gen.js";

/**
 * Registers `extensions` v1beta1, and `apps` and `networking.k8s.io`, where its kinds went.
 *
 * @example
 * import { install } from "@kubets/api/extensions/install";
 *
 * const scheme = unwrap(buildScheme(install));
 */
export const install: AddToScheme = (registry) => {
  installApps(registry);
  installNetworking(registry);
  addGroup(registry, {
    versions: [v1beta1],
    homes: [
      apps.DaemonSet,
      apps.Deployment,
      apps.ReplicaSet,
      DeploymentRollback,
      Ingress,
      NetworkPolicy,
      Scale,
    ],
    defaults: removedDefaults,
  });
  addConversion(registry, v1beta1.DaemonSet, apps.DaemonSet, daemonSet);
  addConversion(registry, v1beta1.Deployment, apps.Deployment, deployment);
  addConversion(registry, v1beta1.Ingress, Ingress, ingress);
  addConversion(registry, v1beta1.Scale, Scale, scale);
};
