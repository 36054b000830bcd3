/** Plumbing shared between kubets packages of one version. Not API: it may change in any release. */
export { guarded, isPlain, withKeywords } from "./codec/codec.js";
export { childPath, formatFieldError, joinMessages } from "./errors/field-error.js";
export { formatLocation, toKubeError } from "./errors/kube-error.js";
export { invalidError } from "./errors/status.js";
export { formatGroupResource, formatGroupVersionKind } from "./group-version/group-version.js";
export { getKey, getPath, isJsonObject, jsonEquals, jsonTypeName, setKey } from "./json/value.js";
export { memberSchema } from "./schema/schema.js";
export { unknownFields } from "./schema/unknown-fields.js";
