import type { AddToScheme } from "@kubets/apimachinery";
import { onCopy } from "../defaulting/on-copy.js";
import { addGroup } from "../installing/group.js";
import { fillPort } from "./defaults/service-port.js";
import * as v1 from "./v1.gen.js";
import * as v1beta1 from "./v1beta1.gen.js";

/**
 * Registers `apiregistration.k8s.io` v1 and v1beta1, with their defaults and conversions.
 *
 * @example
 * import { install } from "@kubets/api/apiregistration/install";
 *
 * const scheme = unwrap(buildScheme(install));
 */
export const install: AddToScheme = (registry) =>
  addGroup(registry, {
    versions: [v1, v1beta1],
    defaults: [
      { codec: v1.APIService, apply: onCopy<v1.APIService>(fillPort) },
      { codec: v1beta1.APIService, apply: onCopy<v1beta1.APIService>(fillPort) },
    ],
  });
