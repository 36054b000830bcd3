import type { AddToScheme } from "@kubets/apimachinery";
import { nameAndNamespace, supportOrSay } from "../installing/field-labels.js";
import { addGroup } from "../installing/group.js";
import { inheritDefaults } from "../installing/inherited-defaults.js";
import { batchDefaults } from "./defaults/index.js";
import * as v1 from "./v1.gen.js";
import * as v1beta1 from "./v1beta1.gen.js";

/**
 * Registers `batch` v1 and v1beta1, with their defaults, conversions and field labels.
 *
 * @example
 * import { install } from "@kubets/api/batch/install";
 *
 * const scheme = unwrap(buildScheme(install));
 */
export const install: AddToScheme = (registry) => {
  addGroup(registry, {
    versions: [v1, v1beta1],
    defaults: [...batchDefaults, ...inheritDefaults(v1beta1, batchDefaults)],
  });
  // A server quotes the one name and not the other.
  const names = [
    [v1.Job, "Job"],
    [v1beta1.CronJob, '"CronJob"'],
  ] as const;
  for (const [codec, name] of names) {
    registry.addFieldLabelConversionFunc(
      codec,
      supportOrSay(
        [...nameAndNamespace, "status.successful"],
        (label) => `field label ${JSON.stringify(label)} not supported for ${name}`,
      ),
    );
  }
};
