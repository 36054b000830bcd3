import { fieldError, type Schema } from "@kubets/apimachinery";
import { formatGoFloat } from "@kubets/apimachinery/internal";
import { recognizedFormat } from "./formats.js";
import { isInt64 } from "./types.js";
import { breach, unattached, type Verdict } from "./verdict.js";

type Numeric = number | bigint;

/** Checks `multipleOf`, `minimum`, `maximum`, and that the value fits its type's range. */
export function checkNumber(schema: Schema, value: Numeric, path: string, verdict: Verdict): void {
  const { multipleOf, minimum, maximum, exclusiveMinimum, exclusiveMaximum } = schema;
  const { errors } = verdict;
  verdict.score += 2;

  const inRange = (role: string, number: Numeric): boolean => {
    const expected = exceededRange(schema, number);
    if (expected) errors.push(unattached(`${role} value must be of type ${expected} in ${path}`));
    return !expected;
  };
  // Against an integer, the server drops the fraction of a bound that fits the schema's type.
  const operand = (role: string, bound: number): Numeric =>
    inRange(role, bound) && isInt64(value) ? BigInt(Math.trunc(Number(bound))) : bound;

  inRange("Checked", value);
  if (multipleOf !== undefined) {
    const factor = operand("MultipleOf", multipleOf);
    if (factor <= 0) {
      const detail = `factor MultipleOf declared for ${path} must be positive: ${show(factor)}`;
      errors.push(fieldError.invalid(path, factor, detail));
    } else if (!isMultiple(value, factor)) {
      errors.push(breach(path, value, `should be a multiple of ${show(factor)}`));
    }
  }
  if (minimum !== undefined) {
    const bound = operand("Minimum boundary", minimum);
    if (exclusiveMinimum ? value <= bound : value < bound) {
      const relation = exclusiveMinimum ? "greater than" : "greater than or equal to";
      errors.push(breach(path, value, `should be ${relation} ${show(bound)}`));
    }
  }
  if (maximum !== undefined) {
    const bound = operand("Maximum boundary", maximum);
    if (exclusiveMaximum ? value >= bound : value > bound) {
      const relation = exclusiveMaximum ? "less than" : "less than or equal to";
      errors.push(breach(path, value, `should be ${relation} ${show(bound)}`));
    }
  }
}

/** The description of the type that a number does not fit, if it does not. */
function exceededRange(schema: Schema, value: Numeric): string | undefined {
  const format = recognizedFormat(schema);
  const type = schema["x-kubernetes-int-or-string"] ? undefined : schema.type;
  const fits =
    type === "integer"
      ? isInt64(value) && (format !== "int32" || (value >= -(2 ** 31) && value < 2 ** 31))
      : format !== "float" || Number.isFinite(Math.fround(Number(value)));
  if (fits) return undefined;
  return format ? `${type} with format ${format}` : `${type} (default format)`;
}

function isMultiple(value: Numeric, factor: Numeric): boolean {
  if (typeof factor === "bigint") return BigInt(value) % factor === 0n;
  const quotient = factor < 1 ? (1 / factor) * Number(value) : Number(value) / factor;
  if (Math.abs(quotient) > Number.MAX_SAFE_INTEGER) return false;
  const whole = Math.trunc(quotient);
  const error = Math.abs(quotient - whole) / (Math.abs(quotient) + Math.abs(whole));
  return quotient === whole || (quotient > 0 && error < 1e-9);
}

function show(value: Numeric): string {
  return typeof value === "bigint" ? String(value) : formatGoFloat(value);
}
