import { each, fields, unchanged } from "../checks/combinators.js";
import { labels } from "../checks/labels.js";
import { dnsLabel } from "../checks/names.js";
import { overhead } from "../core/validation/pod/pod-spec.js";
import { toleration } from "../core/validation/pod/scheduling.js";
import { define, type KindDefinitions } from "../rules/definition.js";
import type { RuntimeClass } from "./v1.gen.js";

export const kinds: KindDefinitions = {
  RuntimeClass: define<RuntimeClass>({
    anyFinalizer: true,
    validate(field, old) {
      if (old) {
        field.at("handler").check(unchanged(old.handler));
        return;
      }
      dnsLabel(field.at("handler"));
      overhead(field.child("overhead", field.value?.overhead?.podFixed));
      field.at("scheduling").check(fields({ nodeSelector: labels, tolerations: each(toleration) }));
    },
  }),
};
