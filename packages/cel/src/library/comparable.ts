import type { Value } from "../values/value.js";
import { bool, int, method, type Overload, type Param } from "./overload.js";

/** The three methods by which quantities and versions are ordered. */
export function comparisonMethods<A extends Value>(
  type: Param<A>,
  compare: (left: A, right: A) => number,
): Overload[] {
  return [
    method("compareTo", [type, type], int, (a, b) => BigInt(Math.sign(compare(a, b)))),
    method("isLessThan", [type, type], bool, (a, b) => compare(a, b) < 0),
    method("isGreaterThan", [type, type], bool, (a, b) => compare(a, b) > 0),
  ];
}
