import type { GroupVersionKind, GroupVersionResource } from "../group-version/group-version.js";

/** A kind and the REST resource that serves it, with all that discovery says about the two. */
export interface RESTMapping extends GroupVersionKind, GroupVersionResource {
  readonly namespaced: boolean;
  /** Such as `deployment`. */
  readonly singular: string;
  readonly shortNames: readonly string[];
  readonly categories: readonly string[];
  readonly verbs: readonly string[];
  readonly subresources: readonly DiscoveredSubresource[];
}

/** A subresource, such as `scale`, and the kind that it reads and writes. */
export interface DiscoveredSubresource extends GroupVersionKind {
  readonly name: string;
  readonly verbs: readonly string[];
}

/** One served version of a group. */
export interface DiscoveredVersion {
  readonly version: string;
  readonly resources: readonly RESTMapping[];
}

/** A served API group. Its preferred version comes first. */
export interface DiscoveredGroup {
  readonly group: string;
  readonly versions: readonly DiscoveredVersion[];
}
