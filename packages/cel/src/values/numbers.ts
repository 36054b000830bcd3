import { formatGoFloat } from "@kubets/apimachinery/internal";
import { Boxed, fail, type Value } from "./value.js";

export class Uint extends Boxed {
  readonly typeName = "uint";

  constructor(readonly value: bigint) {
    super();
  }

  equals(other: Value): boolean {
    return compareNumbers(this, other) === 0;
  }
}

export const fitsInt = (value: bigint): boolean => BigInt.asIntN(64, value) === value;
export const fitsUint = (value: bigint): boolean => BigInt.asUintN(64, value) === value;

export function checkedInt(value: bigint): bigint {
  return fitsInt(value) ? value : fail("integer overflow");
}

export function checkedUint(value: bigint): Uint {
  return fitsUint(value) ? new Uint(value) : fail("unsigned integer overflow");
}

export function numericValue(value: Value): bigint | number | undefined {
  if (typeof value === "bigint" || typeof value === "number") return value;
  return value instanceof Uint ? value.value : undefined;
}

export function order<A extends bigint | number | string | boolean>(left: A, right: A): number {
  return left < right ? -1 : Number(left > right);
}

/** Orders numbers of any types: NaN if one is NaN, and `undefined` if one is no number. */
export function compareNumbers(left: Value, right: Value): number | undefined {
  const [a, b] = [numericValue(left), numericValue(right)];
  if (a === undefined || b === undefined) return undefined;
  if (typeof a === "bigint" && typeof b === "bigint") return order(a, b);
  return Number.isNaN(a) || Number.isNaN(b) ? Number.NaN : order(Number(a), Number(b));
}

/** A double as `string()` shows it. */
export function formatDouble(value: number): string {
  if (Number.isNaN(value)) return "NaN";
  if (!Number.isFinite(value)) return value > 0 ? "+Inf" : "-Inf";
  return Object.is(value, -0) ? "-0" : formatGoFloat(value);
}
