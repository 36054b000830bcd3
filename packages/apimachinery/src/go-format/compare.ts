import type { JsonValue } from "../json/value.js";
import { compareCodePoints } from "../serialization/json/write.js";

/**
 * Compares two scalars as Go's templates and JSONPath filters do: below, at or above zero. It
 * throws where they cannot be compared. Booleans can be equal or not, but have no order.
 */
export function compareScalars(
  left: JsonValue | undefined,
  right: JsonValue | undefined,
  { ordered }: { readonly ordered: boolean },
): number {
  if (typeof left === "string" && typeof right === "string") return compareCodePoints(left, right);
  if (isNumeric(left) && isNumeric(right)) return left < right ? -1 : left > right ? 1 : 0;
  if (typeof left === "boolean" && typeof right === "boolean" && !ordered)
    return left === right ? 0 : 1;
  const areScalars = [left, right].every(
    (value) => value !== undefined && typeof value !== "object",
  );
  const differ = areScalars && typeof left !== typeof right;
  throw new Error(differ ? "incompatible types for comparison" : "invalid type for comparison");
}

/** Whether a value is a number of either kind. */
export function isNumeric(value: unknown): value is number | bigint {
  return typeof value === "number" || typeof value === "bigint";
}
