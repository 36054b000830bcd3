import type { KindDefinitions } from "../rules/definition.js";

export const kinds: KindDefinitions = {};
