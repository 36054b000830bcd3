import * as t from "io-ts";
import { groupVersionKindOf } from "../group-version/group-version.js";
import { isJsonObject } from "../json/value.js";
import { Codec } from "./codec.js";
import { embedded, tagOf } from "./nested-kinds.js";
import type { KindCodec } from "./object.js";

/** A kind's fields under another `apiVersion`. */
export type Retagged<A> = { [K in keyof A]: K extends "apiVersion" ? string : A[K] };

function build<A, O>(
  codec: KindCodec<A, O>,
  apiVersion: string,
): KindCodec<Retagged<A>, Retagged<O>> {
  const { kind } = tagOf(codec);
  const fields = embedded(codec) as unknown as Codec<Retagged<A>, Retagged<O>>;
  const isTagged = (input: unknown): boolean =>
    isJsonObject(input) && input.apiVersion === apiVersion && input.kind === kind;
  const result = new Codec<Retagged<A>, Retagged<O>>(
    kind,
    (input): input is Retagged<A> => isTagged(input) && fields.is(input),
    (input, context) =>
      isTagged(input)
        ? fields.validate(input, context)
        : t.failure(input, context, `expected ${kind} of ${apiVersion}`),
    fields.encode,
    () => codec.schema,
  );
  return Object.assign(result, { gvk: groupVersionKindOf({ apiVersion, kind }) });
}

const retagged = new WeakMap<object, Map<string, unknown>>();

/** The same kind in another API version. Repeated calls give one codec, as it is an identity. */
export function retag<A, O>(
  codec: KindCodec<A, O>,
  apiVersion: string,
): KindCodec<Retagged<A>, Retagged<O>> {
  const byVersion = retagged.get(codec) ?? new Map<string, unknown>();
  retagged.set(codec, byVersion);
  if (!byVersion.has(apiVersion)) byVersion.set(apiVersion, build(codec, apiVersion));
  return byVersion.get(apiVersion) as KindCodec<Retagged<A>, Retagged<O>>;
}
