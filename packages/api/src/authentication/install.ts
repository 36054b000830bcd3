import type { AddToScheme } from "@kubets/apimachinery";
import { addGroup } from "../installing/group.js";
import * as v1 from "./v1.gen.js";

/**
 * Registers `authentication.k8s.io` v1.
 *
 * @example
 * import { install } from "@kubets/api/authentication/install";
 *
 * const scheme = unwrap(buildScheme(install));
 */
export const install: AddToScheme = (registry) => addGroup(registry, { versions: [v1] });
