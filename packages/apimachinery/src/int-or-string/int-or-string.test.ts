import { expect, test } from "vitest";
import { scaleIntOrPercent, unwrap } from "../index.js";

test("a percentage scales and an integer stays", () => {
  expect(unwrap(scaleIntOrPercent("25%", { total: 10, round: "up" }))).toBe(3);
  expect(unwrap(scaleIntOrPercent("25%", { total: 10, round: "down" }))).toBe(2);
  expect(unwrap(scaleIntOrPercent("7%", { total: 100, round: "up" }))).toBe(7);
  expect(unwrap(scaleIntOrPercent(4, { total: 10, round: "up" }))).toBe(4);
});

test.each(["4", "%", "1.5%"])("%s is not a percentage", (value) => {
  expect(scaleIntOrPercent(value, { total: 10, round: "up" }).left.reason).toBe("Invalid");
});
