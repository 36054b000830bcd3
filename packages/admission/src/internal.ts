/** Plumbing shared between kubets packages of one version. Not API: it may change in any release. */
export { isTooDeep } from "./pipeline/depth.js";
export { KindRegistry } from "./pipeline/kind-registry.js";
export type { Stages, WriteOptions } from "./pipeline/stages.js";
