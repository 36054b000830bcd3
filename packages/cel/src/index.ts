/**
 * Kubernetes' dialect of the Common Expression Language: type checking against a schema, the API
 * server's cost estimate, and evaluation within a budget.
 *
 * @example
 * import { unwrap } from "@kubets/apimachinery";
 * import { createEnvironment } from "@kubets/cel";
 *
 * const environment = createEnvironment({ self: { type: "integer" } });
 * const { value } = unwrap(environment.compile("self % 2 == 1")).evaluate({ self: 3 });
 *
 * @packageDocumentation
 */
export type { CostEstimate } from "./cost/estimate.js";
export type { UnboundedField } from "./cost/schema-path.js";
export {
  type CelEnvironment,
  type CelEnvironmentOptions,
  type CelEvaluateOptions,
  type CelEvaluation,
  type CelInput,
  type CelProgram,
  createEnvironment,
} from "./environment.js";
