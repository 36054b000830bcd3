import fc from "fast-check";
import * as E from "fp-ts/lib/Either.js";
import { expect, test } from "vitest";
import {
  addQuantities,
  compareQuantities,
  formatQuantity,
  parseQuantity,
  quantityToNumber,
  subtractQuantities,
  unwrap,
} from "../index.js";
import { runs } from "../serialization/testing/samples.js";
import { roundQuantityUp } from "./quantity.js";
import { quantityLike } from "./testing/samples.js";

const quantity = (text) => unwrap(parseQuantity(text));

test.each([
  ["1.5Gi", "1536Mi"],
  ["1024Mi", "1Gi"],
  ["0.5Ki", "512"],
  ["1000m", "1"],
  [0.1, "100m"],
  [1e21, "1e+21"],
  [9007199254740993n, "9007199254740993"],
  ["12e2", "1200"],
  ["0.0000000001", "1n"],
  ["-1e-99999999999", "-1e-9"],
  ["100Ei", "9223372036854775807"],
  ["1.500", "1.500"],
  ["1000E", "1000E"],
])("%s is stored as %s", (input, stored) => expect(formatQuantity(quantity(input))).toBe(stored));

test.each([
  ["", /regular expression/],
  ["1 Gi", /regular expression/],
  ["1GB", /regular expression/],
  ["1K", /suffix/],
  ["1e1000000000", /at most/],
  ["1".repeat(20_000), /at most/],
])("a bad quantity is refused (%#)", (text, message) =>
  expect(parseQuantity(text).left.message).toMatch(message),
);

test("arithmetic is exact", () => {
  expect(formatQuantity(addQuantities(quantity("0.1"), quantity("0.2")))).toBe("300m");
  expect(formatQuantity(subtractQuantities(quantity("0"), quantity("1Gi")))).toBe("-1Gi");
  expect(compareQuantities(quantity("1Gi"), quantity("1G"))).toBe(1);
  expect(compareQuantities(quantity("9007199254740992"), quantity("9007199254740993"))).toBe(-1);
  expect(quantityToNumber(quantity("1500m"))).toBe(1.5);
  expect(formatQuantity(roundQuantityUp(quantity("1500u"), -3))).toBe("2m");
});

test("formatting keeps the amount", () => {
  fc.assert(
    fc.property(quantityLike, (text) => {
      const parsed = parseQuantity(text);
      return (
        E.isLeft(parsed) ||
        compareQuantities(quantity(formatQuantity(parsed.right)), parsed.right) === 0
      );
    }),
    runs(2000),
  );
});
