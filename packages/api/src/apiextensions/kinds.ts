import { pathSegment } from "../checks/names.js";
import type { KindDefinitions } from "../rules/definition.js";
import { defaultCustomResourceDefinition } from "./defaults/index.js";

// A CRD's own checks need CEL, and so live in @kubets/apiextensions.
export const kinds: KindDefinitions = {
  CustomResourceDefinition: {
    name: pathSegment,
    anyFinalizer: true,
    createsStatus: true,
    defaults: defaultCustomResourceDefinition,
  },
};
