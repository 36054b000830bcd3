import type { KindDefinitions } from "../rules/definition.js";
import * as defaults from "./defaults/index.js";

export const kinds: KindDefinitions = {
  Endpoints: { defaults: defaults.defaultEndpoints },
  LimitRange: { defaults: defaults.defaultLimitRange },
  Namespace: { defaults: defaults.defaultNamespace },
  Node: { defaults: defaults.defaultNode },
  PersistentVolume: { defaults: defaults.defaultPersistentVolume },
  PersistentVolumeClaim: { defaults: defaults.defaultPersistentVolumeClaim },
  Pod: { defaults: defaults.defaultPod },
  PodTemplate: { defaults: defaults.defaultPodTemplate },
  ReplicationController: { defaults: defaults.defaultReplicationController },
  ResourceQuota: { defaults: defaults.defaultResourceQuota },
  Secret: { defaults: defaults.defaultSecret },
  Service: { defaults: defaults.defaultService },
};
