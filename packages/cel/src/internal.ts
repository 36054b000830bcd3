/** Plumbing shared between kubets packages of one version. Not API: it may change in any release. */
export { compileRegex, type Regex } from "./regex/regex.js";
export { maxCardinality, minSerializedSize } from "./schema/bounds.js";
export { escapeFieldName, unescapeFieldName } from "./schema/escape.js";
