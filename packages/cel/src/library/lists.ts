import { type CostRule, searchesInput, sizeOf } from "../cost/rules.js";
import type { CelList } from "../values/collections.js";
import { compare, equals } from "../values/compare.js";
import { checkedInt, checkedUint, Uint } from "../values/numbers.js";
import { Duration } from "../values/time.js";
import { fail, noSuchOverload, type Value } from "../values/value.js";
import {
  anyA,
  bool,
  double,
  duration,
  func,
  int,
  listOf,
  method,
  type Overload,
  ordered,
  type Param,
  uint,
} from "./overload.js";

const list = listOf(anyA);

/** The static type picks the overload where it can; the first item does otherwise. */
function nonEmptyOrOf(item: Param): Param<CelList> {
  const { type, is } = listOf(item);
  return {
    type,
    is: (value): value is CelList => is(value) && value.items.slice(0, 1).every(item.is),
  };
}

function sum<A extends Value>(item: Param<A>, zero: A, add: (left: A, right: A) => A): Overload {
  const total = ({ items }: CelList): A =>
    items.reduce(
      (soFar: A, next) => (item.is(next) ? add(soFar, next) : fail(noSuchOverload)),
      zero,
    );
  return method("sum", [nonEmptyOrOf(item)], item, total, searchesInput);
}

function extreme(name: string, sign: number, item: Param): Overload {
  const pick = ({ items }: CelList): Value =>
    items.length === 0
      ? fail(`${name} called on empty list`)
      : items.reduce((best, next) => (compare(next, best) * sign > 0 ? next : best));
  return method(name, [nonEmptyOrOf(item)], item, pick, searchesInput);
}

function isSorted({ items }: CelList): boolean {
  return items.every((item, index) => index === 0 || compare(items[index - 1] ?? null, item) <= 0);
}

/** Kubernetes' list library. */
export function listFunctions(): Overload[] {
  const indexOf = ({ items }: CelList, wanted: Value): bigint =>
    BigInt(items.findIndex((item) => equals(item, wanted)));
  const lastIndexOf = ({ items }: CelList, wanted: Value): bigint =>
    BigInt(items.findLastIndex((item) => equals(item, wanted)));
  return [
    ...ordered.flatMap((item) => [
      method("isSorted", [nonEmptyOrOf(item)], bool, isSorted, searchesInput),
      extreme("max", 1, item),
      extreme("min", -1, item),
    ]),
    sum(int, 0n, (a, b) => checkedInt(a + b)),
    sum(uint, new Uint(0n), (a, b) => checkedUint(a.value + b.value)),
    sum(double, 0, (a, b) => a + b),
    sum(duration, new Duration(0n), (a, b) => new Duration(checkedInt(a.nanos + b.nanos))),
    method("indexOf", [list, anyA], int, indexOf, searchesInput),
    method("lastIndexOf", [list, anyA], int, lastIndexOf, searchesInput),
  ];
}

function comparesEachPair(times: number): CostRule {
  return {
    estimate: (call) => ({ cost: 1 + times * call.size(0).max * call.size(1).max }),
    actual: ([left, right]) => 1 + times * sizeOf(left) * sizeOf(right),
  };
}

export function setFunctions(): Overload[] {
  const contains = (whole: CelList, { items }: CelList): boolean =>
    items.every((item) => whole.includes(item));
  const equivalent = (a: CelList, b: CelList): boolean => contains(a, b) && contains(b, a);
  const intersects = (a: CelList, b: CelList): boolean => a.items.some((item) => b.includes(item));
  return [
    func("sets.contains", [list, list], bool, contains, comparesEachPair(1)),
    func("sets.equivalent", [list, list], bool, equivalent, comparesEachPair(2)),
    func("sets.intersects", [list, list], bool, intersects, comparesEachPair(1)),
  ];
}
