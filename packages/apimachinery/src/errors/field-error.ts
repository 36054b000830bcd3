import type { JsonValue } from "../json/value.js";
import { formatGoFloat } from "../serialization/numbers.js";

/** The `reason` of a Status cause. Servers may add more, so any string is allowed. */
export type FieldErrorType =
  | "FieldValueNotFound"
  | "FieldValueRequired"
  | "FieldValueDuplicate"
  | "FieldValueInvalid"
  | "FieldValueNotSupported"
  | "FieldValueForbidden"
  | "FieldValueTooLong"
  | "FieldValueTooMany"
  | "FieldValueTypeInvalid"
  | "FieldValueUnknown"
  | "InternalError"
  | (string & {});

/** One fault in one field, worded as the API server words it. */
export interface FieldError {
  readonly type: FieldErrorType;
  /** Such as `spec.containers[0].name`. Empty for the whole object. */
  readonly field: string;
  /** Such as `Invalid value: 70000: must be between 1 and 65535, inclusive`. */
  readonly message: string;
}

function create(type: FieldErrorType, field: string, ...parts: (string | undefined)[]): FieldError {
  return { type, field, message: parts.filter(Boolean).join(": ") };
}

function show(value: JsonValue | undefined): string | undefined {
  if (typeof value === "bigint") return String(value);
  if (typeof value === "number" && !Number.isInteger(value)) return formatGoFloat(value);
  return JSON.stringify(value, (_, member: unknown) =>
    typeof member === "bigint" ? Number(member) : member,
  );
}

/**
 * Builds field errors. Pass `undefined` as the value to keep it out of the message.
 *
 * @example
 * fieldError.invalid("spec.replicas", -1, "must be greater than or equal to 0");
 */
export const fieldError = {
  required: (field: string, detail?: string): FieldError =>
    create("FieldValueRequired", field, "Required value", detail),
  invalid: (field: string, value: JsonValue | undefined, detail: string): FieldError =>
    create("FieldValueInvalid", field, "Invalid value", show(value), detail),
  typeInvalid: (field: string, value: JsonValue | undefined, detail: string): FieldError =>
    create("FieldValueTypeInvalid", field, "Invalid value", show(value), detail),
  notFound: (field: string, value: JsonValue | undefined): FieldError =>
    create("FieldValueNotFound", field, "Not found", show(value)),
  duplicate: (field: string, value: JsonValue | undefined, detail?: string): FieldError =>
    create("FieldValueDuplicate", field, "Duplicate value", show(value), detail),
  notSupported: (
    field: string,
    value: JsonValue | undefined,
    supported: readonly string[],
  ): FieldError =>
    create(
      "FieldValueNotSupported",
      field,
      "Unsupported value",
      show(value),
      supported.length > 0 ? `supported values: ${supported.map(show).join(", ")}` : undefined,
    ),
  forbidden: (field: string, detail: string): FieldError =>
    create("FieldValueForbidden", field, "Forbidden", detail),
  tooLong: (field: string, limit: number): FieldError =>
    create(
      "FieldValueTooLong",
      field,
      "Too long",
      `may not be more than ${limit} ${limit === 1 ? "byte" : "bytes"}`,
    ),
  tooMany: (field: string, count: number, limit: number): FieldError =>
    create(
      "FieldValueTooMany",
      field,
      "Too many",
      String(count),
      `must have at most ${limit} ${limit === 1 ? "item" : "items"}`,
    ),
  unknownField: (field: string): FieldError =>
    create("FieldValueUnknown", field, `unknown field ${show(field)}`),
};

/** `field: message`, as in the server's "is invalid" answers. */
export function formatFieldError(error: FieldError): string {
  const namesItself = error.field === "" || error.type === "FieldValueUnknown";
  return namesItself ? error.message : `${error.field}: ${error.message}`;
}

/** Joins messages as Kubernetes does: repeats dropped, several in brackets. */
export function joinMessages(messages: readonly string[]): string {
  const distinct = [...new Set(messages)];
  return distinct.length > 1 ? `[${distinct.join(", ")}]` : (distinct[0] ?? "");
}

/** The path of a field inside `parent`, which is empty at the root. */
export function childPath(parent: string, name: string): string {
  return parent === "" ? name : `${parent}.${name}`;
}
