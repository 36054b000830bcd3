import type { AddToScheme } from "@kubets/apimachinery";
import { addGroup } from "../installing/group.js";
import * as v1 from "./v1.gen.js";
import * as v1beta1 from "./v1beta1.gen.js";

/**
 * Registers `node.k8s.io` v1 and v1beta1, with their conversions.
 *
 * @example
 * import { install } from "@kubets/api/node/install";
 *
 * const scheme = unwrap(buildScheme(install));
 */
export const install: AddToScheme = (registry) => addGroup(registry, { versions: [v1, v1beta1] });
