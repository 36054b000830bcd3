import type { AddToScheme } from "@kubets/apimachinery";
import { install as admissionregistration } from "./admissionregistration/install.js";
import { install as apiextensions } from "./apiextensions/install.js";
import { install as apiregistration } from "./apiregistration/install.js";
import { install as apps } from "./apps/install.js";
import { install as authentication } from "./authentication/install.js";
import { install as authorization } from "./authorization/install.js";
import { install as autoscaling } from "./autoscaling/install.js";
import { install as batch } from "./batch/install.js";
import { install as certificates } from "./certificates/install.js";
import { install as coordination } from "./coordination/install.js";
import { install as core } from "./core/install.js";
import { install as discovery } from "./discovery/install.js";
import { install as events } from "./events/install.js";
import { install as extensions } from "./extensions/install.js";
import { install as flowcontrol } from "./flowcontrol/install.js";
import { install as networking } from "./networking/install.js";
import { install as node } from "./node/install.js";
import { install as policy } from "./policy/install.js";
import { install as rbac } from "./rbac/install.js";
import { install as resource } from "./resource/install.js";
import { install as scheduling } from "./scheduling/install.js";
import { install as storage } from "./storage/install.js";

/**
 * Registers every built-in group. Where a few will do, their own `install` loads less.
 *
 * @example
 * import { install } from "@kubets/api/install";
 *
 * const scheme = unwrap(buildScheme(install));
 */
export const install: AddToScheme = (registry) => {
  const groups = [
    core,
    admissionregistration,
    apiextensions,
    apiregistration,
    apps,
    authentication,
    authorization,
    autoscaling,
    batch,
    certificates,
    coordination,
    discovery,
    events,
    extensions,
    flowcontrol,
    networking,
    node,
    policy,
    rbac,
    resource,
    scheduling,
    storage,
  ];
  for (const group of groups) group(registry);
};
