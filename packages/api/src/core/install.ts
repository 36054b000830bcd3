import { type AddToScheme, supportFieldLabels } from "@kubets/apimachinery";
import { nameAndNamespace, referenceFields } from "../installing/field-labels.js";
import { addGroup } from "../installing/group.js";
import { coreDefaults } from "./defaults/index.js";
import * as v1 from "./v1.gen.js";

const podLabels = [
  "spec.hostNetwork",
  "spec.nodeName",
  "spec.restartPolicy",
  "spec.schedulerName",
  "spec.serviceAccountName",
  "status.nominatedNodeName",
  "status.phase",
  "status.podIP",
  "status.podIPs",
];

/**
 * Registers the core group, with its defaults and field labels.
 *
 * @example
 * import { install } from "@kubets/api/core/install";
 *
 * const scheme = unwrap(buildScheme(install));
 */
export const install: AddToScheme = (registry) => {
  addGroup(registry, { versions: [v1], defaults: coreDefaults });
  const add = registry.addFieldLabelConversionFunc;
  const involved = referenceFields.map((field) => `involvedObject.${field}`);
  add(
    v1.Event,
    supportFieldLabels([
      ...nameAndNamespace,
      ...involved,
      "reason",
      "reportingComponent",
      "source",
      "type",
    ]),
  );
  add(v1.Namespace, supportFieldLabels(["metadata.name", "status.phase"]));
  add(v1.Node, supportFieldLabels(["metadata.name", "spec.unschedulable"]));
  add(
    v1.Pod,
    supportFieldLabels([...nameAndNamespace, ...podLabels], {
      renamed: { "spec.host": "spec.nodeName" },
    }),
  );
  add(v1.ReplicationController, supportFieldLabels([...nameAndNamespace, "status.replicas"]));
  add(v1.Secret, supportFieldLabels([...nameAndNamespace, "type"]));
  add(v1.Service, supportFieldLabels([...nameAndNamespace, "spec.clusterIP", "spec.type"]));
};
