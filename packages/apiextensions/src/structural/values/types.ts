import { type FieldError, fieldError, type JsonValue, type Schema } from "@kubets/apimachinery";
import { jsonTypeName } from "@kubets/apimachinery/internal";
import { recognizedFormat } from "./formats.js";
import type { Verdict } from "./verdict.js";

/** Checks `type`, `nullable` and `x-kubernetes-int-or-string`. */
export function checkType(schema: Schema, value: JsonValue, path: string, verdict: Verdict): void {
  const error = typeError(schema, value, path);
  if (error) verdict.errors.push(error);
  else if (schema.type || recognizedFormat(schema)) verdict.score += 2;
}

/** The error for a value that is not of a type, or a string that is not of a format. */
export function notOfType(path: string, expected: string, actual: string): FieldError {
  const detail = `${path} in body must be of type ${expected}: ${JSON.stringify(actual)}`;
  return fieldError.typeInvalid(path, actual, detail);
}

/** Whether the server reads a number as an int64. A larger whole number is a float to it. */
export function isInt64(value: JsonValue): boolean {
  return (
    typeof value === "bigint" || (Number.isInteger(value) && Math.abs(Number(value)) < 2 ** 63)
  );
}

function typeError(schema: Schema, value: JsonValue, path: string): FieldError | undefined {
  const expected = schema["x-kubernetes-int-or-string"] ? "integer,string" : schema.type;
  if (value === null) {
    return expected && !schema.nullable ? notOfType(path, expected, "null") : undefined;
  }
  const actual = typeof value === "number" && !isInt64(value) ? "number" : jsonTypeName(value);
  const fits =
    actual === expected ||
    (actual === "integer" && expected === "number") ||
    (expected === "integer,string" && (actual === "integer" || actual === "string"));
  if (fits) return undefined;
  const format = recognizedFormat(schema);
  if (format && actual !== "string" && actual !== "array") {
    return notOfType(path, format, numberFormats.get(actual) ?? "");
  }
  // With a format, the server lets any string or list through, unless it expects a number.
  if (!expected || (format && !/integer|number/.test(expected))) return undefined;
  return notOfType(path, expected, actual);
}

const numberFormats: ReadonlyMap<string, string> = new Map([
  ["integer", "int64"],
  ["number", "float64"],
]);
