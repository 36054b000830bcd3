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

export { annotate } from "./annotate/annotate.js";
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
export type {
  ChangeOptions,
  CommandOptions,
  DryRun,
  ManifestOptions,
  ObjectResult,
  TargetOptions,
  Validation,
} from "./batch/options.js";
export {
  type ConvertedFile,
  type ConvertedObject,
  type ConvertOptions,
  convert,
} from "./convert/convert.js";
export { type ExportCrdsOptions, exportCrds } from "./crd/export-crds.js";
export { type ImportCrdsOptions, type ImportedCrds, importCrds } from "./crd/import-crds.js";
export { type CreatedObject, type CreateOptions, create } from "./create/create.js";
export { type DeletedObject, type DeleteObjectsOptions, deleteObjects } from "./delete/delete.js";
export type { Cascade, DeletionOptions } from "./delete/options.js";
export { type DiffOptions, diff, type ObjectDiff } from "./diff/diff.js";
export {
  type ExplainedField,
  type ExplainOptions,
  type Explanation,
  explain,
} from "./explain/explain.js";
export { type GetOptions, get } from "./get/get.js";
export { label } from "./label/label.js";
export type { MarkedObject, MarkOptions } from "./label/options.js";
export { type PatchedObject, type PatchObjectsOptions, patch } from "./patch/patch.js";
export { type ReplacedObject, type ReplaceOptions, replace } from "./replace/replace.js";
export { type ScaledObject, type ScaleOptions, scale } from "./scale/scale.js";
export { type ValidateOptions, validate } from "./validate/validate.js";
export { type AwaitedObject, type WaitOptions, wait } from "./wait/wait.js";
