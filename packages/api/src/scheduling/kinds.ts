import { define, type KindDefinitions } from "../rules/definition.js";
import { defaultPriorityClass } from "./defaults/index.js";
import type { PriorityClass } from "./v1.gen.js";
import { validatePriorityClass } from "./validation/priority-class.js";

export const kinds: KindDefinitions = {
  PriorityClass: define<PriorityClass>({
    defaults: defaultPriorityClass,
    // It stays at its first generation.
    generation: () => undefined,
    validate: validatePriorityClass,
  }),
};
