import { fieldError, type Schema } from "@kubets/apimachinery";
import { formatGoFloat } from "@kubets/apimachinery/internal";
import { isInt64 } from "./types.js";
import { breach, type Verdict } from "./verdict.js";

type Numeric = number | bigint;

/** Checks `multipleOf`, `minimum` and `maximum`. */
export function checkNumber(schema: Schema, value: Numeric, path: string, verdict: Verdict): void {
  const { multipleOf, minimum, maximum, exclusiveMinimum, exclusiveMaximum } = schema;
  const { errors } = verdict;
  verdict.score += 2;

  // Against an integer, the server drops the fraction of a bound.
  const operand = (bound: number): Numeric =>
    isInt64(value) ? BigInt(Math.trunc(Number(bound))) : bound;

  if (multipleOf !== undefined) {
    const factor = operand(multipleOf);
    if (factor <= 0) {
      const detail = `factor MultipleOf declared for ${path} must be positive: ${show(factor)}`;
      errors.push(fieldError.invalid(path, factor, detail));
    } else if (!isMultiple(value, factor)) {
      errors.push(breach(path, value, `should be a multiple of ${show(factor)}`));
    }
  }
  if (minimum !== undefined) {
    const bound = operand(minimum);
    if (exclusiveMinimum ? value <= bound : value < bound) {
      const relation = exclusiveMinimum ? "greater than" : "greater than or equal to";
      errors.push(breach(path, value, `should be ${relation} ${show(bound)}`));
    }
  }
  if (maximum !== undefined) {
    const bound = operand(maximum);
    if (exclusiveMaximum ? value >= bound : value > bound) {
      const relation = exclusiveMaximum ? "less than" : "less than or equal to";
      errors.push(breach(path, value, `should be ${relation} ${show(bound)}`));
    }
  }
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
