import type { AddToScheme } from "@kubets/apimachinery";
import { supportOrSay } from "../installing/field-labels.js";
import { addGroup } from "../installing/group.js";
import { resourceDefaults } from "./defaults/index.js";
import * as v1 from "./v1.gen.js";

/**
 * Registers `resource.k8s.io` v1, with its defaults and field labels.
 *
 * @example
 * import { install } from "@kubets/api/resource/install";
 *
 * const scheme = unwrap(buildScheme(install));
 */
export const install: AddToScheme = (registry) => {
  addGroup(registry, { versions: [v1], defaults: resourceDefaults });
  registry.addFieldLabelConversionFunc(
    v1.ResourceSlice,
    supportOrSay(
      ["metadata.name", "spec.driver", "spec.nodeName"],
      (label) => `field label not supported for resource.k8s.io/v1, Kind=ResourceSlice: ${label}`,
    ),
  );
};
