import * as E from "fp-ts/lib/Either.js";
import { fieldError, formatFieldError, joinMessages } from "../errors/field-error.js";
import { KubeError } from "../errors/kube-error.js";
import { unknownFields } from "../schema/unknown-fields.js";
import type { KubeObject } from "../unstructured/unstructured.js";
import type { AnyKindCodec } from "./registry.js";

/**
 * The generated conversion: every field keeps its name. It fails on a field that the source
 * declares and the target does not. A field that neither declares comes from a newer server, and
 * is carried along.
 */
export function copyByName(
  from: AnyKindCodec,
  to: AnyKindCodec,
): (object: KubeObject) => E.Either<KubeError, KubeObject> {
  return (object) => {
    if (from.schema === to.schema) return E.right(object);
    const foreign = new Set(unknownFields(from.schema, object));
    const fieldErrors = unknownFields(to.schema, object)
      .filter((field) => !foreign.has(field))
      .map((field) => fieldError.forbidden(field, "the target has no such field"));
    if (fieldErrors.length === 0) return E.right(object);
    const message = joinMessages(fieldErrors.map(formatFieldError));
    return E.left(new KubeError("Invalid", message, { fieldErrors }));
  };
}
