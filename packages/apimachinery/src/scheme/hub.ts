import type { KindCodec } from "../codec/object.js";
import { retag } from "../codec/retag.js";
import { formatGroupVersion } from "../group-version/group-version.js";

/** The version of every hub. It exists in memory only, never on the wire. */
export const hubVersion = "__internal";

/** The type of a hub with the fields of `A`. */
export type Hub<A> = { [K in keyof A]: K extends "apiVersion" ? string : A[K] };

/**
 * A hub with the fields of one version, usually the richest. A hub that differs from every version
 * is an ordinary kind in `<group>/__internal`.
 *
 * @example
 * registry.addHub(hubOf(WidgetV2), [WidgetV2, WidgetV1]);
 */
export function hubOf<A, O>(codec: KindCodec<A, O>): KindCodec<Hub<A>, Hub<O>> {
  return retag(codec, formatGroupVersion({ group: codec.gvk.group, version: hubVersion }));
}
