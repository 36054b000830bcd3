import type { KindDefinitions } from "../rules/definition.js";
import * as defaults from "./defaults/index.js";

export const kinds: KindDefinitions = {
  Job: { defaults: defaults.defaultJob },
  CronJob: { defaults: defaults.defaultCronJob },
};
