import { define, type KindDefinitions } from "../rules/definition.js";
import { defaultHorizontalPodAutoscaler } from "./defaults/index.js";
import type { HorizontalPodAutoscaler } from "./v2.gen.js";
import { autoscalerSpec } from "./validation/autoscaler.js";

export const kinds: KindDefinitions = {
  HorizontalPodAutoscaler: define<HorizontalPodAutoscaler>({
    defaults: defaultHorizontalPodAutoscaler,
    prepare({ spec }) {
      // Its feature gate is off by default.
      delete spec?.behavior?.scaleUp?.tolerance;
      delete spec?.behavior?.scaleDown?.tolerance;
    },
    validate: (field) => autoscalerSpec(field.at("spec")),
  }),
};
