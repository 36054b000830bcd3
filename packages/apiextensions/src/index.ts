/**
 * Custom resources from TypeScript: unions, CRDs and conversion webhooks.
 *
 * @example
 * import { defineCustomResource, oneOf } from "@kubets/apiextensions";
 * import { unwrap } from "@kubets/apimachinery";
 * import * as k from "@kubets/apimachinery/codec";
 *
 * const spec = oneOf({ host: k.string(), port: k.int32() });
 * const { crd } = unwrap(
 *   defineCustomResource({
 *     group: "example.test",
 *     kind: "Target",
 *     plural: "targets",
 *     versions: { v1: { spec } },
 *   }),
 * );
 *
 * @packageDocumentation
 */
export type { CustomObject, CustomResourceCodecs } from "./codec/version-codecs.js";
export { type ConversionHandlerOptions, createConversionHandler } from "./conversion/handler.js";
export { type CustomResource, defineCustomResource } from "./define/define-custom-resource.js";
export { immutable } from "./define/immutable.js";
export type {
  CustomResourceOptions,
  CustomResourceVersion,
  CustomResourceVersions,
} from "./define/options.js";
export {
  type AtMostOneOf,
  atMostOneOf,
  combine,
  type MatchHandlers,
  match,
  type OneOf,
  oneOf,
  type UnionMembers,
} from "./union/index.js";
