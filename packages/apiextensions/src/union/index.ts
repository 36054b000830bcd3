/**
 * Tagless unions: objects in which one of several fields is set. This entry point loads neither
 * CEL nor the checks on CRDs.
 *
 * @example
 * import { match, oneOf } from "@kubets/apiextensions/union";
 * import * as k from "@kubets/apimachinery/codec";
 *
 * const Target = oneOf({ host: k.string(), port: k.int32() });
 * const show = (target: k.TypeOf<typeof Target>) =>
 *   match(target, { host: (name) => name, port: (number) => `:${number}` });
 *
 * @packageDocumentation
 */
export { combine } from "../codec/combine.js";
export { type MatchHandlers, match } from "../codec/match.js";
export {
  type AtMostOneOf,
  atMostOneOf,
  type OneOf,
  oneOf,
  type UnionMembers,
} from "../codec/union.js";
