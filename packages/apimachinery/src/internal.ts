/** Plumbing shared between kubets packages of one version. Not API: it may change in any release. */
export { guarded, isPlain, withKeywords } from "./codec/codec.js";
export { childPath, formatFieldError, joinMessages } from "./errors/field-error.js";
export { badUsage, formatLocation, toKubeError } from "./errors/kube-error.js";
export { invalidError } from "./errors/status.js";
export { formatAge } from "./go-format/age.js";
export { compareScalars, isNumeric } from "./go-format/compare.js";
export { isGoDuration } from "./go-format/duration.js";
export { formatGoValue, sortedEntries, unescapeGoString } from "./go-format/go-format.js";
export { formatGroupResource, formatGroupVersionKind } from "./group-version/group-version.js";
export { getKey, getPath, isJsonObject, jsonEquals, jsonTypeName, setKey } from "./json/value.js";
export {
  compileJsonPath,
  compileRelaxedJsonPath,
  formatJsonPathValue,
  type JsonPath,
} from "./jsonpath/jsonpath.js";
export {
  checkDns1035Label,
  checkDnsLabel,
  checkDnsSubdomain,
  checkLabelValue,
  checkPathSegmentName,
  checkQualifiedName,
  checkWildcardDnsSubdomain,
  type NameCheck,
  patternMessage,
} from "./names/names.js";
export { nanosPerUnit, roundQuantityUp } from "./quantity/quantity.js";
export { memberSchema } from "./schema/schema.js";
export { unknownFields } from "./schema/unknown-fields.js";
export { compareCodePoints, stringifyJson } from "./serialization/json/write.js";
export { limits as inputLimits } from "./serialization/limits.js";
export { formatGoFloat, fromInteger } from "./serialization/numbers.js";
export { closestNames } from "./suggestions/closest-names.js";
export { listItems } from "./unstructured/list-items.js";
