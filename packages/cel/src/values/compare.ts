import { compareCodePoints } from "@kubets/apimachinery/internal";
import { compareNumbers, order } from "./numbers.js";
import { compareBytes } from "./text.js";
import { Duration, Timestamp } from "./time.js";
import { Boxed, fail, noSuchOverload, type Value } from "./value.js";

/** CEL's `==`. Numbers are equal across types; other values of different types are unequal. */
export function equals(left: Value, right: Value): boolean {
  if (left instanceof Boxed) return right !== null && left.equals(right);
  if (left === right) return true;
  if (left instanceof Uint8Array) {
    return right instanceof Uint8Array && compareBytes(left, right) === 0;
  }
  return typeof left !== typeof right && compareNumbers(left, right) === 0;
}

/** Negative, zero or positive. Fails for values that have no order. */
export function compare(left: Value, right: Value): number {
  const numeric = compareNumbers(left, right);
  if (Number.isNaN(numeric)) fail("NaN values cannot be ordered");
  if (numeric !== undefined) return numeric;
  if (typeof left === "string" && typeof right === "string") return compareCodePoints(left, right);
  if (typeof left === "boolean" && typeof right === "boolean") return order(left, right);
  if (left instanceof Uint8Array && right instanceof Uint8Array) return compareBytes(left, right);
  if (left instanceof Duration && right instanceof Duration) return order(left.nanos, right.nanos);
  if (left instanceof Timestamp && right instanceof Timestamp) {
    return order(left.nanos, right.nanos);
  }
  return fail(noSuchOverload);
}
