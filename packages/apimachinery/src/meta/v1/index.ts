/**
 * The types that all API groups share: object metadata, selectors, Status, discovery and tables.
 *
 * @example
 * import { ObjectMeta } from "@kubets/apimachinery/meta/v1";
 *
 * const Widget = k.kind("example.test/v1", "Widget", { metadata: k.optional(ObjectMeta) });
 *
 * @packageDocumentation
 */
export * from "./types.gen.js";
