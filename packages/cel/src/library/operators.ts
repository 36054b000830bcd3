import { type CostRule, comparesInputs, scan, sizeOf, together } from "../cost/rules.js";
import { sameType } from "../types/type.js";
import { BuiltMap, CelList, CelMap, lengthOf, Optional } from "../values/collections.js";
import { compare, equals } from "../values/compare.js";
import { describe } from "../values/json.js";
import { checkedInt, checkedUint, numericValue } from "../values/numbers.js";
import { attempt, fail, noSuchOverload, typeNameOf, type Value } from "../values/value.js";
import {
  anyA,
  anyB,
  bool,
  bytes,
  double,
  func,
  int,
  listOf,
  mapOf,
  method,
  type Overload,
  optionalOf,
  ordered,
  type Param,
  string,
  uint,
  unchecked,
} from "./overload.js";

const list = listOf(anyA);
const map = mapOf(anyA, anyB);

/** The item or entry under a key, or `undefined` where there is none. */
function lookUp(container: Value, key: Value): Value | undefined {
  if (key === null) fail("invalid qualifier type: types.Null");
  if (container instanceof CelMap) return container.get(key);
  if (!(container instanceof CelList)) return undefined;
  const index = Number(
    numericValue(key) ?? fail(`unsupported index type '${typeNameOf(key)}' in list`),
  );
  if (!Number.isInteger(index)) fail(`unsupported index value ${describe(key)} in list`);
  return container.items[index];
}

/** `container[key]` and `container.key`. An optional container gives an optional. */
export function access(container: Value, key: Value): Value {
  if (container instanceof Optional) return accessIfPresent(container, key);
  const found = lookUp(container, key);
  if (found !== undefined) return found;
  const problem = container instanceof CelList ? "index out of bounds" : "no such key";
  return fail(`${problem}: ${describe(key)}`);
}

/** `container[?key]` and `container.?key`. */
export function accessIfPresent(container: Value, key: Value): Optional {
  const inner = container instanceof Optional ? container.value : container;
  return new Optional(inner === undefined ? undefined : lookUp(inner, key));
}

function indexing(): Overload[] {
  // Any value may be tried as a key; the container says whether it is one.
  const index = unchecked(int.type);
  const shapes = [[list, index, anyA] as const, [map, anyA, anyB] as const];
  return shapes.flatMap(([container, key, member]) => [
    func("_[_]", [unchecked(container.type), key], member, access),
    func("_[_]", [optionalOf(container), key], optionalOf(member), accessIfPresent),
    func("_[?_]", [unchecked(container.type), key], optionalOf(member), accessIfPresent),
    func("_[?_]", [optionalOf(container), key], optionalOf(member), accessIfPresent),
  ]);
}

function arithmetic(): Overload[] {
  const integers: Record<string, (a: bigint, b: bigint) => bigint> = {
    "_+_": (a, b) => a + b,
    "_-_": (a, b) => a - b,
    "_*_": (a, b) => a * b,
    "_/_": (a, b) => (b === 0n ? fail("division by zero") : a / b),
    "_%_": (a, b) => (b === 0n ? fail("modulus by zero") : a - checkedQuotient(a, b) * b),
  };
  return [
    ...Object.entries(integers).flatMap(([name, run]) => [
      func(name, [int, int], int, (a, b) => checkedInt(run(a, b))),
      func(name, [uint, uint], uint, (a, b) => checkedUint(run(a.value, b.value))),
    ]),
    func("_+_", [double, double], double, (a, b) => a + b),
    func("_-_", [double, double], double, (a, b) => a - b),
    func("_*_", [double, double], double, (a, b) => a * b),
    func("_/_", [double, double], double, (a, b) => a / b),
    func("-_", [int], int, (a) => checkedInt(-a)),
    func("-_", [double], double, (a) => -a),
  ];
}

function checkedQuotient(a: bigint, b: bigint): bigint {
  return b === -1n ? checkedInt(-a) : a / b;
}

function concatenation(): Overload[] {
  const copies: CostRule = {
    estimate(call) {
      const size = together(call.size(0), call.size(1));
      return { cost: scan(size.max), size };
    },
    actual: ([left, right]) => scan(sizeOf(left) + sizeOf(right)),
  };
  const joinBytes = (left: Uint8Array, right: Uint8Array): Uint8Array => {
    const joined = new Uint8Array(left.length + right.length);
    joined.set(left);
    joined.set(right, left.length);
    return joined;
  };
  return [
    func("_+_", [string, string], string, (a, b) => a + b, copies),
    func("_+_", [bytes, bytes], bytes, joinBytes, copies),
    func("_+_", [list, list], list, (a, b) => a.concat(b), {
      estimate: (call) => ({ cost: 1, size: together(call.size(0), call.size(1)) }),
    }),
  ];
}

function relations(): Overload[] {
  const tests: Record<string, (order: number) => boolean> = {
    "_<_": (order) => order < 0,
    "_<=_": (order) => order <= 0,
    "_>_": (order) => order > 0,
    "_>=_": (order) => order >= 0,
  };
  const numbers: readonly Param[] = [int, uint, double];
  const pairs = ordered.flatMap((left) =>
    (numbers.includes(left) ? numbers : [left]).map((right) => [left, right] as const),
  );
  return Object.entries(tests).flatMap(([name, test]) =>
    pairs.map((pair) => {
      const cost = pair[0] === string || pair[0] === bytes ? comparesInputs : undefined;
      return func(name, pair, bool, (a, b) => test(compare(a, b)), cost);
    }),
  );
}

/** `==` on these library types has a fixed estimate, which `!=` lacks. */
const equalityCosts: ReadonlyMap<string | undefined, number> = new Map([
  ["net.IP", 1],
  ["net.CIDR", 1],
  ["kubernetes.Quantity", 1],
  ["kubernetes.Semver", 1],
  ["kubernetes.NamedFormat", 7],
]);

const equalityCost: CostRule = {
  ...comparesInputs,
  estimate(call) {
    const [left, right] = call.args.map(({ type }) => type);
    const name = left && right && sameType(left, right) ? left.name : undefined;
    const { max } = call.size(1);
    if (name === "kubernetes.URL") return { cost: max < 2 ** 64 ? scan(max) : 1 };
    return { cost: equalityCosts.get(name) ?? scan(Math.min(call.size(0).max, max)) };
  },
};

function insert(target: CelMap, key: Value, value: Value): CelMap {
  if (target.get(key) !== undefined) fail(`insert failed: key ${describe(key)} already exists`);
  return target instanceof BuiltMap ? target.set(key, value) : fail(noSuchOverload);
}

/** The operators, `size`, and the functions that only macros call. */
export function operators(): Overload[] {
  const sized: readonly Param[] = [string, bytes, list, map];
  const size = (value: Value): bigint => BigInt(lengthOf(value) ?? 0);
  return [
    ...indexing(),
    ...arithmetic(),
    ...concatenation(),
    ...relations(),
    func("_==_", [anyA, anyA], bool, equals, equalityCost),
    func(
      "_!=_",
      [anyA, anyA],
      bool,
      (a, b) => attempt(() => equals(a, b)) !== true,
      comparesInputs,
    ),
    func("!_", [bool], bool, (a) => !a),
    func("_&&_", [bool, bool], bool, (a, b) => a && b),
    func("_||_", [bool, bool], bool, (a, b) => a || b),
    func("_?_:_", [bool, anyA, anyA], anyA, (test, a, b) => (test ? a : b)),
    func("@not_strictly_false", [bool], bool, (a) => a),
    func("@in", [anyA, list], bool, (item, items) => items.includes(item), {
      estimate: (call) => ({ cost: call.size(1).max }),
      actual: ([, items]) => sizeOf(items),
    }),
    func("@in", [anyA, map], bool, (key, entries) => entries.get(key) !== undefined),
    func("cel.@mapInsert", [map, anyA, anyB], map, insert),
    func("cel.@mapInsert", [map, map], map, (target, more) =>
      more.keys().reduce((all: CelMap, key) => insert(all, key, more.get(key) ?? null), target),
    ),
    ...sized.flatMap((type) => [
      func("size", [type], int, size),
      method("size", [type], int, size),
    ]),
  ];
}
