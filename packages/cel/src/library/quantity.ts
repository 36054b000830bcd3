import { formatQuantity, parseQuantity, quantityToNumber } from "@kubets/apimachinery";
import { nanosPerUnit } from "@kubets/apimachinery/internal";
import { parsesInput } from "../cost/rules.js";
import { nullableType } from "../types/type.js";
import { fitsInt, order } from "../values/numbers.js";
import { Boxed, fail, noSuchOverload, succeeds, type Value } from "../values/value.js";
import { comparisonMethods } from "./comparable.js";
import { bool, double, func, instancesOf, int, method, type Overload, string } from "./overload.js";

class Quantity extends Boxed {
  readonly typeName = "kubernetes.Quantity";

  constructor(
    readonly nanos: bigint,
    /** `isInteger` asks how the server holds an amount, not what it is: `1000m` is no integer. */
    readonly heldWhole: boolean,
    /** The server cannot take the result of `add` or `sub` on the right of `==`. */
    readonly isSum: boolean = false,
  ) {
    super();
  }

  equals(other: Value): boolean {
    return other instanceof Quantity && !other.isSum
      ? other.nanos === this.nanos
      : fail(noSuchOverload);
  }

  get integer(): bigint | undefined {
    const units = this.nanos / nanosPerUnit;
    return this.heldWhole && fitsInt(units) ? units : undefined;
  }

  plus(other: Quantity, sign: bigint): Quantity {
    const heldWhole = [this, other].every((term) => term.heldWhole || term.nanos === 0n);
    return new Quantity(this.nanos + sign * other.nanos, heldWhole, true);
  }

  override toString(): string {
    return formatQuantity({ nanos: this.nanos, format: "DecimalSI" });
  }
}

const quantity = instancesOf(nullableType("kubernetes.Quantity"), Quantity);

function toQuantity(text: string): Quantity {
  const parsed = parseQuantity(text);
  if (parsed._tag === "Left") fail(parsed.left.message);
  return new Quantity(parsed.right.nanos, isHeldWhole(text));
}

/** Whether the digits are few enough for an int64, and no decimal outlasts the suffix. */
function isHeldWhole(text: string): boolean {
  const [, whole = "", fraction = "", suffix = ""] = /^[+-]?0*(\d*)\.?(\d*)(.*)$/.exec(text) ?? [];
  const digits = Math.max(1, whole.length) + fraction.length;
  if (suffix.endsWith("i")) {
    return fraction === "" && digits + 3 * ("KMGTPE".indexOf(suffix.charAt(0)) + 1) <= 14;
  }
  const exponent =
    suffix.length > 1 ? Number(suffix.slice(1)) : 3 * "num kMGTPE".indexOf(suffix || " ") - 9;
  return digits <= 18 && exponent >= fraction.length;
}

export function quantityFunctions(): Overload[] {
  const signs = { add: 1n, sub: -1n };
  return [
    func("quantity", [string], quantity, toQuantity, parsesInput),
    func("isQuantity", [string], bool, (text) => succeeds(() => toQuantity(text)), parsesInput),
    func("sign", [quantity], int, ({ nanos }) => BigInt(order(nanos, 0n))),
    method("isInteger", [quantity], bool, ({ integer }) => integer !== undefined),
    method(
      "asInteger",
      [quantity],
      int,
      ({ integer }) => integer ?? fail("cannot convert value to integer"),
    ),
    method("asApproximateFloat", [quantity], double, ({ nanos }) =>
      quantityToNumber({ nanos, format: "DecimalSI" }),
    ),
    ...comparisonMethods(quantity, (a, b) => order(a.nanos, b.nanos)),
    ...Object.entries(signs).flatMap(([name, sign]) => [
      method(name, [quantity, quantity], quantity, (a, b) => a.plus(b, sign)),
      method(name, [quantity, int], quantity, (a, b) =>
        a.plus(new Quantity(b * nanosPerUnit, true), sign),
      ),
    ]),
  ];
}
