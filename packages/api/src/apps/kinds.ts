import type { KindDefinitions } from "../rules/definition.js";
import * as defaults from "./defaults/index.js";

export const kinds: KindDefinitions = {
  Deployment: { defaults: defaults.defaultDeployment },
  DaemonSet: { defaults: defaults.defaultDaemonSet },
  ReplicaSet: { defaults: defaults.defaultReplicaSet },
  StatefulSet: { defaults: defaults.defaultStatefulSet },
};
