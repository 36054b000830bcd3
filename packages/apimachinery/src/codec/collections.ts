import * as t from "io-ts";
import { isJsonObject, setKey } from "../json/value.js";
import type { SchemaKeywords } from "../schema/schema.js";
import { type AnyCodec, Codec, isPlain } from "./codec.js";
import { schemaOf } from "./schema-of.js";

/**
 * A list.
 *
 * @example
 * const Hosts = k.array(k.string({ maxLength: 253 }), { maxItems: 16 });
 */
export function array<C extends AnyCodec>(
  item: C,
  keywords?: SchemaKeywords,
): Codec<t.TypeOf<C>[], t.OutputOf<C>[]> {
  const stock = t.array(item, "array");
  const plain = isPlain(item);
  return new Codec(
    "array",
    stock.is,
    (input, context) =>
      plain && stock.is(input) ? t.success(input) : stock.validate(input, context),
    plain ? t.identity : (items) => items.map(item.encode),
    () => ({ type: "array", items: schemaOf(item), ...keywords }),
  );
}

/**
 * An object with any keys and one type of value. A `null` value decodes as an absent key.
 *
 * @example
 * const Labels = k.record(k.string());
 */
export function record<C extends AnyCodec>(
  value: C,
  keywords?: SchemaKeywords,
): Codec<Record<string, t.TypeOf<C>>, Record<string, t.OutputOf<C>>> {
  type Decoded = Record<string, t.TypeOf<C>>;
  const plain = isPlain(value);
  const is = (input: unknown): input is Decoded => {
    if (!isJsonObject(input)) return false;
    for (const key in input) if (!value.is(input[key])) return false;
    return true;
  };
  const validate: t.Validate<unknown, Decoded> = (input, context) => {
    if (plain && is(input)) return t.success(input);
    if (!isJsonObject(input)) return t.failure(input, context);
    const decoded: Decoded = {};
    const errors: t.Errors = [];
    for (const [key, member] of Object.entries(input)) {
      if (member === undefined || (member === null && !value.is(null))) continue;
      const result = value.validate(member, t.appendContext(context, key, value, member));
      if (result._tag === "Left") errors.push(...result.left);
      else setKey(decoded, key, result.right);
    }
    return errors.length > 0 ? t.failures(errors) : t.success(decoded);
  };
  const encode = (decoded: Decoded): Record<string, t.OutputOf<C>> =>
    Object.fromEntries(Object.entries(decoded).map(([key, member]) => [key, value.encode(member)]));
  return new Codec("object", is, validate, plain ? t.identity : encode, () => ({
    type: "object",
    additionalProperties: schemaOf(value),
    ...keywords,
  }));
}
