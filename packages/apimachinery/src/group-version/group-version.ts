/** An API group and one of its versions. The core group is `""`. */
export interface GroupVersion {
  readonly group: string;
  readonly version: string;
}

/** A kind in any version of its group. */
export interface GroupKind {
  readonly group: string;
  readonly kind: string;
}

/** A kind in one version: the identity of a type on the wire. */
export interface GroupVersionKind extends GroupVersion, GroupKind {}

/** A REST resource, such as `deployments`, in any version of its group. */
export interface GroupResource {
  readonly group: string;
  readonly resource: string;
}

/** A REST resource in one version: enough to build its URL. */
export interface GroupVersionResource extends GroupVersion, GroupResource {}

/** Splits an `apiVersion`: `apps/v1`, or `v1` for the core group. */
export function parseGroupVersion(apiVersion: string): GroupVersion {
  const slash = apiVersion.indexOf("/");
  return { group: apiVersion.slice(0, Math.max(slash, 0)), version: apiVersion.slice(slash + 1) };
}

/** The `apiVersion` of a group and version. */
export function formatGroupVersion({ group, version }: GroupVersion): string {
  return group === "" ? version : `${group}/${version}`;
}

/** The group, version and kind that an object declares. */
export function groupVersionKindOf(object: {
  readonly apiVersion: string;
  readonly kind: string;
}): GroupVersionKind {
  return { ...parseGroupVersion(object.apiVersion), kind: object.kind };
}

/** `apps/v1, Kind=Deployment`, as Kubernetes' messages have it. Unique, so usable as a map key. */
export function formatGroupVersionKind({ group, version, kind }: GroupVersionKind): string {
  return `${group}/${version}, Kind=${kind}`;
}

/** `deployments.apps`, or `pods` in the core group. */
export function formatGroupResource({ group, resource }: GroupResource): string {
  return group === "" ? resource : `${resource}.${group}`;
}
