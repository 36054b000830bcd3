import { type FieldError, fieldError, type JsonValue } from "@kubets/apimachinery";
import { rootField } from "../shape/walk.js";

/** What checking a value has found so far. */
export interface Verdict {
  readonly errors: FieldError[];
  /** How much was checked. When no alternative fits, the server explains the highest scorer. */
  score: number;
}

/** The error for a broken keyword, which names its field a second time. */
export function breach(path: string, value: JsonValue, detail: string): FieldError {
  return fieldError.invalid(path, value, `${path} in body ${detail}`);
}

/** The distinct errors of a verdict, with their fields put under `at`. */
export function verdictErrors({ errors }: Verdict, at: string): FieldError[] {
  const distinct = new Map(errors.map((error) => [`${error.field}: ${error.message}`, error]));
  return [...distinct.values()].map((error) => ({
    ...error,
    field: [at, error.field].filter(Boolean).join(".") || rootField,
  }));
}
