/** Plumbing shared between kubets packages of one version. Not API: it may change in any release. */
export { loadKindCodec } from "./catalog/load-kind-codec.js";
export type { BuiltInResource, BuiltInSubresource } from "./catalog/resource.js";
export { builtInResources } from "./catalog/resources.gen.js";
