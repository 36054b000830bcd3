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
export { BatchError } from "./batch/batch-error.js";
export type { CommandOptions, DryRun, ManifestOptions, Validation } from "./batch/options.js";
export { type ValidateOptions, validate } from "./validate/validate.js";
