/**
 * kubectl's declarative commands as functions that return data.
 *
 * @example
 * import { unwrap } from "@kubets/apimachinery";
 * import { connect } from "@kubets/client";
 * import { apply } from "@kubets/kubectl";
 *
 * const applied = unwrap(await apply(unwrap(await connect()), { files: ["deploy/"] }));
 *
 * @packageDocumentation
 */

export { type ApiResourcesOptions, apiResources } from "./api-resources/api-resources.js";
export { apiVersions } from "./api-versions/api-versions.js";
export { apply } from "./apply/apply.js";
export {
  type SetLastAppliedOptions,
  setLastApplied,
} from "./apply/last-applied/set-last-applied.js";
export {
  type ViewLastAppliedOptions,
  viewLastApplied,
} from "./apply/last-applied/view-last-applied.js";
export type { AppliedObject, ApplyOptions, MergeOptions, PruneOptions } from "./apply/options.js";
export { BatchError } from "./batch/batch-error.js";
export type { CommandOptions, DryRun, ManifestOptions, Validation } from "./batch/options.js";
export {
  type ConvertedFile,
  type ConvertedObject,
  type ConvertOptions,
  convert,
} from "./convert/convert.js";
export { type DiffOptions, diff, type ObjectDiff } from "./diff/diff.js";
export {
  type ExplainedField,
  type ExplainOptions,
  type Explanation,
  explain,
} from "./explain/explain.js";
export { type GetOptions, get } from "./get/get.js";
export { type ValidateOptions, validate } from "./validate/validate.js";
