import type { GroupVersionKind } from "@kubets/apimachinery";

/** A path below an object, such as `status` or `scale`, and the kind that it exchanges. */
export interface BuiltInSubresource extends GroupVersionKind {
  readonly name: string;
  readonly verbs: readonly string[];
}

/** A resource as a real server's discovery describes it. */
export interface BuiltInResource extends GroupVersionKind {
  /** The plural name, as in the URL. */
  readonly resource: string;
  readonly singular: string;
  readonly namespaced: boolean;
  readonly shortNames: readonly string[];
  readonly categories: readonly string[];
  readonly verbs: readonly string[];
  readonly subresources: readonly BuiltInSubresource[];
}
