import { CelList, lengthOf, Optional } from "../values/collections.js";
import { numericValue } from "../values/numbers.js";
import { Duration, Timestamp } from "../values/time.js";
import { fail, noSuchOverload, type Value } from "../values/value.js";
import { anyA, bool, func, listOf, method, type Overload, optionalOf } from "./overload.js";

const optional = optionalOf(anyA);

function isZero(value: Value): boolean {
  if (value instanceof Duration) return value.nanos === 0n;
  if (value instanceof Timestamp) return value.seconds === -62_135_596_800n && !value.fraction;
  return value === null || value === false || Number(numericValue(value) ?? lengthOf(value)) === 0;
}

function unwrap({ items }: CelList): CelList {
  const contents = items.map((item) => (optional.is(item) ? item.value : fail(noSuchOverload)));
  return new CelList(contents.filter((content) => content !== undefined));
}

export function optionalFunctions(): Overload[] {
  const list = listOf(anyA);
  return [
    func("optional.of", [anyA], optional, (value) => new Optional(value)),
    func(
      "optional.ofNonZeroValue",
      [anyA],
      optional,
      (value) => new Optional(isZero(value) ? undefined : value),
    ),
    func("optional.none", [], optional, () => new Optional(undefined)),
    func("optional.unwrap", [listOf(optional)], list, unwrap),
    method("unwrapOpt", [listOf(optional)], list, unwrap),
    method("hasValue", [optional], bool, ({ value }) => value !== undefined),
    method("value", [optional], anyA, ({ value }) =>
      value === undefined ? fail("optional.none() dereference") : value,
    ),
    method("or", [optional, optional], optional, (a, b) => (a.value === undefined ? b : a)),
    method("orValue", [optional, anyA], anyA, ({ value }, b) => (value === undefined ? b : value)),
    method("first", [list], optional, ({ items }) => new Optional(items[0])),
    method("last", [list], optional, ({ items }) => new Optional(items.at(-1))),
  ];
}
