import { isIP } from "node:net";
import fc from "fast-check";
import { expect, test } from "vitest";
import { contains, parseAddress, parseNetwork } from "./ip.js";

test("reads what Node reads, where no number has a leading zero", () => {
  const piece = fc.constantFrom(
    ":",
    ":",
    "::",
    ".",
    "1",
    "fe80",
    "ffff",
    "255",
    "256",
    "1.2.3.4",
    "g",
  );
  const text = fc.oneof(
    fc.ipV4(),
    fc.ipV6(),
    fc.array(piece, { maxLength: 16 }).map((all) => all.join("")),
  );
  fc.assert(
    fc.property(text, (address) => {
      expect(parseAddress(address) !== undefined).toBe(isIP(address) !== 0);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test("takes leading zeros as decimal, and a mapped address as IPv4", () => {
  expect(parseAddress("010.0.0.1")).toEqual(parseAddress("10.0.0.1"));
  expect(parseAddress("::ffff:10.0.0.1")).toEqual(parseAddress("10.0.0.1"));
});

test.each([
  ["10.0.0.9/8", "10.255.0.1", true],
  ["10.0.0.0/8", "11.0.0.0", false],
  ["::/0", "10.0.0.1", false],
  ["2001:db8::/32", "2001:db8:1::", true],
])("%s contains %s: %s", (network, address, expected) => {
  expect(contains(parseNetwork(network), parseAddress(address))).toBe(expected);
});

test.each(["10.0.0.0", "10.0.0.0/33", "::/129", "/8", "10.0.0.0/-1"])(
  "%s is no network",
  (text) => {
    expect(parseNetwork(text)).toBeUndefined();
  },
);
