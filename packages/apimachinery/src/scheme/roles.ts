import type { Either } from "fp-ts/lib/Either.js";
import type { DecodeOptions } from "../codec/decode.js";
import type { KindCodec } from "../codec/object.js";
import type { KubeError } from "../errors/kube-error.js";
import type { GroupVersion, GroupVersionKind } from "../group-version/group-version.js";
import type { KubeObject, Unstructured } from "../unstructured/unstructured.js";
import type { AnyKindCodec, FieldLabel } from "./registry.js";

/**
 * Picks among the versions that an object can take. They come in order of priority, those of the
 * hub's own group first.
 */
export type VersionChooser = (
  candidates: readonly GroupVersionKind[],
) => GroupVersionKind | undefined;

/** An `apiVersion`, several of which the first that fits is taken, or a chooser. */
export type VersionTarget = string | readonly string[] | VersionChooser;

/** Makes objects. */
export interface ObjectCreater {
  /** An empty object of a registered kind. Its required fields are yet to be filled. */
  readonly new: (gvk: GroupVersionKind) => Either<KubeError, Unstructured>;
}

/** Tells the names of types. */
export interface ObjectTyper {
  readonly recognizes: (gvk: GroupVersionKind) => boolean;
  /** Every name that a codec, or an object's codec, is registered under. */
  readonly objectKinds: (
    subject: AnyKindCodec | KubeObject,
  ) => Either<KubeError, readonly GroupVersionKind[]>;
}

/** Fills in defaults. */
export interface ObjectDefaulter {
  /**
   * An object, or a list's items, with the defaults of its version. An object that is of no
   * registered kind, or does not decode, is returned as it is.
   */
  readonly default: <A extends KubeObject>(object: A) => A;
}

/**
 * Moves objects and lists between versions, through their hub. Conversion adds no defaults: where
 * the meaning depends on the old version's defaults, call `default` first.
 */
export interface ObjectConvertor {
  readonly convert: <A, O>(object: KubeObject, to: KindCodec<A, O>) => Either<KubeError, A>;
  /** Without a target, it converts to the preferred version. */
  readonly convertToVersion: (
    object: KubeObject,
    target?: VersionTarget,
  ) => Either<KubeError, Unstructured>;
  /** An object whose kind has no hub is returned as it is. */
  readonly convertToHub: (object: KubeObject) => Either<KubeError, Unstructured>;
  /** A field selector's term as the hub names it. A label that the kind lacks is a `BadRequest`. */
  readonly convertFieldLabel: (
    gvk: GroupVersionKind,
    label: string,
    value: string,
  ) => Either<KubeError, FieldLabel>;
}

/**
 * A fixed set of kinds, with their defaults and conversions. Its functions work unbound, and none
 * changes its input, though a result may share parts with it.
 */
export interface Scheme extends ObjectCreater, ObjectTyper, ObjectDefaulter, ObjectConvertor {
  /** Shown in errors, to tell one scheme from another. */
  readonly name: string;
  readonly codecFor: (gvk: GroupVersionKind) => Either<KubeError, AnyKindCodec>;
  /** The codecs of one version, by kind. */
  readonly knownTypes: (groupVersion: GroupVersion) => ReadonlyMap<string, AnyKindCodec>;
  readonly isUnversioned: (gvk: GroupVersionKind) => boolean;
  /** Checks a value, or a list's items, with the codec of the kind that it declares. A hub is refused. */
  readonly decode: (value: unknown, options?: DecodeOptions) => Either<KubeError, Unstructured>;
  /** The wire form of an object. A hub is refused. */
  readonly encode: (object: KubeObject) => Either<KubeError, Unstructured>;
  /** The names that a kind can be converted to, its own among them, the preferred first. */
  readonly versionsOf: (gvk: GroupVersionKind) => readonly GroupVersionKind[];
  /** Every version that has a type, in the order of registration. Hubs are left out. */
  readonly observedVersions: () => readonly GroupVersion[];
  /** The versions of one group, or of all: first those given a priority, then the rest. */
  readonly prioritizedVersions: (group?: string) => readonly GroupVersion[];
  readonly preferredVersion: (group: string) => GroupVersion | undefined;
}
