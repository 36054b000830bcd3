import type { Either } from "fp-ts/lib/Either.js";
import type { AnyCodec } from "../codec/codec.js";
import type { KindCodec } from "../codec/object.js";
import type { KubeError } from "../errors/kube-error.js";
import type { GroupVersionKind } from "../group-version/group-version.js";

/** The codec of any kind. */
export type AnyKindCodec = KindCodec<AnyCodec["_A"]>;

/**
 * Turns one type into another, without changing its input. The scheme sets the result's
 * `apiVersion` and `kind`, drops `undefined` fields, and checks it against the target's codec.
 */
export type ConversionFunc<A, B> = (object: A) => Either<KubeError, Omit<B, "apiVersion" | "kind">>;

/** One term of a field selector. */
export interface FieldLabel {
  readonly label: string;
  readonly value: string;
}

/** Gives a term as the hub names it, or an error where the kind does not support the label. */
export type FieldLabelConversionFunc = (
  label: string,
  value: string,
) => Either<KubeError, FieldLabel>;

/**
 * Where types and their functions are registered, in any order. Faults are collected, and reported
 * when the scheme is built. A later function replaces an earlier one of the same sort.
 */
export interface SchemeRegistry {
  /** Registers each codec under its own group, version and kind. */
  readonly addKnownTypes: (...codecs: AnyKindCodec[]) => void;
  /** Registers a codec under one more name. Two codecs under one name are an error. */
  readonly addKnownTypeWithName: (gvk: GroupVersionKind, codec: AnyKindCodec) => void;
  /** Registers types, such as Status, that are the same in every version and never converted. */
  readonly addUnversionedTypes: (...codecs: AnyKindCodec[]) => void;
  /**
   * Registers a hub and its versions, which may be of other groups, with generated conversions both
   * ways. Those copy fields by name, and fail where a field that is set has no counterpart.
   */
  readonly addHub: (hub: AnyKindCodec, versions: readonly AnyKindCodec[]) => void;
  /** `fill` returns the object with its defaults, and leaves its input as it is. */
  readonly addDefaultingFunc: <A, O>(codec: KindCodec<A, O>, fill: (object: A) => A) => void;
  /** A hand-written conversion to or from a hub. It takes precedence over a generated one. */
  readonly addConversionFunc: <A, AO, B, BO>(
    from: KindCodec<A, AO>,
    to: KindCodec<B, BO>,
    convert: ConversionFunc<NoInfer<A>, NoInfer<B>>,
  ) => void;
  /** A conversion that is used only where there is no hand-written one. */
  readonly addGeneratedConversionFunc: SchemeRegistry["addConversionFunc"];
  /** `metadata.name` and `metadata.namespace` are supported only where `convert` says so. */
  readonly addFieldLabelConversionFunc: (
    codec: AnyKindCodec,
    convert: FieldLabelConversionFunc,
  ) => void;
  /** Orders the versions of one group, the preferred first: `"apps/v1", "apps/v1beta2"`. */
  readonly setVersionPriority: (...apiVersions: string[]) => void;
}

/** Adds something to a scheme that is being built: a version's `addToScheme`, a group's `install`. */
export type AddToScheme = (registry: SchemeRegistry) => void;
