import * as E from "fp-ts/lib/Either.js";
import type * as t from "io-ts";
import { type DecodeOptions, decode } from "../codec/decode.js";
import type { KubeError } from "../errors/kube-error.js";
import { formatGroupVersion, type GroupVersionKind } from "../group-version/group-version.js";
import { isJsonObject } from "../json/value.js";
import type { Unstructured } from "../unstructured/unstructured.js";
import type { KnownType } from "./known-types.js";

/** A value's fields under the `apiVersion` and `kind` of a type. */
export function tagAs({ group, version, kind }: GroupVersionKind, value: unknown): Unstructured {
  const tag = { apiVersion: formatGroupVersion({ group, version }), kind };
  return { ...tag, ...(isJsonObject(value) && value), ...tag };
}

/** Reads a value's fields with a codec, whatever kind it declares. It may be decoded already. */
export function readAs<A, O>(
  codec: t.Type<A, O> & { readonly gvk: GroupVersionKind },
  options?: DecodeOptions,
): (value: unknown) => E.Either<KubeError, A> {
  return (value) => {
    const tagged = tagAs(codec.gvk, value);
    return !options?.strict && codec.is(tagged) ? E.right(tagged) : decode(codec, tagged, options);
  };
}

/** Checks a value's fields with a type's codec, and gives it the name that the type goes by. */
export function checkAs(
  { gvk, codec }: KnownType,
  options?: DecodeOptions,
): (value: unknown) => E.Either<KubeError, Unstructured> {
  return (value) => E.map((object) => tagAs(gvk, object))(readAs(codec, options)(value));
}
