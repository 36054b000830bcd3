import * as t from "io-ts";
import type { Schema, SchemaKeywords } from "../schema/schema.js";
import { Codec, isPlain, withKeywords } from "./codec.js";
import { schemaOf } from "./schema-of.js";

/**
 * The same codec with more keywords in its schema.
 *
 * @example
 * const Template = k.annotate(PodTemplateSpec, { description: "What each worker runs." });
 */
export function annotate<A, O>(codec: t.Type<A, O>, keywords: SchemaKeywords): Codec<A, O> {
  const encode = isPlain(codec) ? codec.encode : (value: A): O => codec.encode(value);
  return new Codec(codec.name, codec.is, codec.validate, encode, () =>
    withKeywords(schemaOf(codec), keywords),
  );
}

/** Lets a value be `null`, and keeps that `null`. Elsewhere `null` means absent. */
export function nullable<A, O>(codec: t.Type<A, O>): Codec<A | null, O | null> {
  const encode = isPlain(codec)
    ? (t.identity as t.Encode<A | null, O | null>)
    : (value: A | null): O | null => (value === null ? null : codec.encode(value));
  return new Codec<A | null, O | null>(
    codec.name,
    (input): input is A | null => input === null || codec.is(input),
    (input, context) => (input === null ? t.success(null) : codec.validate(input, context)),
    encode,
    () => ({ ...schemaOf(codec), nullable: true }),
  );
}

/** A reference to a codec that is defined later, for a type that contains itself. */
export function lazy<A>(name: string, resolve: () => Codec<A>): Codec<A> {
  // Filled in after it is handed out, so that the cycle closes on this same object.
  let shared: Schema | undefined;
  return new Codec<A>(
    name,
    (input): input is A => resolve().is(input),
    (input, context) => resolve().validate(input, context),
    t.identity,
    () => {
      if (shared) return shared;
      shared = {};
      return Object.assign(shared, resolve().schema);
    },
  );
}

/**
 * A value of either of two JSON types, such as an object or a list of them. OpenAPI has no
 * structural form for that, so the schema allows any value.
 *
 * @example
 * const Hosts = k.anyOf(k.string(), k.array(k.string()));
 */
export function anyOf<A, B>(first: Codec<A>, second: Codec<B>): Codec<A | B> {
  const plain = isPlain(first) && isPlain(second);
  return new Codec<A | B>(
    `${first.name} or ${second.name}`,
    (input): input is A | B => first.is(input) || second.is(input),
    (input, context) => {
      const result = first.validate(input, context);
      // A fault below the top means that the value has the first type, and is wrong inside.
      const fits = result._tag === "Right" || result.left.some((e) => e.context !== context);
      return fits ? result : second.validate(input, context);
    },
    plain ? t.identity : (value) => (first.is(value) ? first.encode(value) : second.encode(value)),
    () => ({ "x-kubernetes-preserve-unknown-fields": true }),
  );
}
