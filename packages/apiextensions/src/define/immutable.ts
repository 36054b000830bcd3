import type { Schema, ValidationRule } from "@kubets/apimachinery";
import * as k from "@kubets/apimachinery/codec";
import { escapeFieldName } from "@kubets/cel/field-names";
import type * as t from "io-ts";

const unchanged: ValidationRule = { rule: "self == oldSelf", message: "Value is immutable" };

/**
 * A value that an update may not change. An optional one may not be added or removed either, for
 * as long as the object that holds it is there.
 *
 * @example
 * const Spec = k.object({ region: immutable(k.string({ maxLength: 63 })) });
 */
export function immutable<A, O>(codec: t.Type<A, O>): k.Codec<A, O> {
  return k.annotate(codec, { "x-kubernetes-validations": [unchanged] });
}

/** A rule on a field runs only where both objects have it, so its owner has to watch its presence. */
export function presenceRules({ properties = {}, required = [] }: Schema): ValidationRule[] {
  return Object.entries(properties).flatMap(([name, property]) => {
    const isImmutable = property["x-kubernetes-validations"]?.some(
      ({ rule, message }) => rule === unchanged.rule && message === unchanged.message,
    );
    const field = escapeFieldName(name);
    if (!isImmutable || field === undefined || required.includes(name)) return [];
    const fieldPath = name.includes(".") ? `['${name}']` : `.${name}`;
    return [{ ...unchanged, rule: `has(self.${field}) == has(oldSelf.${field})`, fieldPath }];
  });
}
