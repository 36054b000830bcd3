import { type AddToScheme, supportFieldLabels } from "@kubets/apimachinery";
import { Event } from "../core/v1.gen.js";
import { nameAndNamespace, referenceFields } from "../installing/field-labels.js";
import { addConversion, addGroup } from "../installing/group.js";
import { event } from "./conversion/event.js";
import * as v1 from "./v1.gen.js";
import * as v1beta1 from "./v1beta1.gen.js";

/**
 * Registers `events.k8s.io` v1 and v1beta1, which convert to and from the core group's Event.
 *
 * @example
 * import { install } from "@kubets/api/events/install";
 *
 * const scheme = unwrap(buildScheme(install));
 */
export const install: AddToScheme = (registry) => {
  addGroup(registry, { versions: [v1, v1beta1], homes: [Event] });
  addConversion(registry, v1.Event, Event, event);
  addConversion(registry, v1beta1.Event, Event, event);
  const labels = supportFieldLabels([...nameAndNamespace, "reason", "type"], {
    renamed: {
      ...Object.fromEntries(
        referenceFields.map((field) => [`regarding.${field}`, `involvedObject.${field}`]),
      ),
      reportingController: "reportingComponent",
    },
  });
  registry.addFieldLabelConversionFunc(v1.Event, labels);
  registry.addFieldLabelConversionFunc(v1beta1.Event, labels);
};
