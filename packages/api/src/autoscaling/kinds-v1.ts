import type { KindDefinitions } from "../rules/definition.js";
import * as defaults from "./defaults/index.js";

export const kinds: KindDefinitions = {
  HorizontalPodAutoscaler: { defaults: defaults.defaultHorizontalPodAutoscalerV1 },
};
