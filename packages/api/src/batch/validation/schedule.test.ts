import fc from "fast-check";
import { expect, test } from "vitest";
import { scheduleFault } from "./schedule.js";

test.each(["* * * * *", "*/5 1-3,22 ? JAN-jun mon", "@hourly", "@every 1h30m"])(
  "accepts %s",
  (text) => {
    expect(scheduleFault(text)).toBeUndefined();
  },
);

test.each([
  ["* * * *", "expected exactly 5 fields, found 4: [* * * *]"],
  ["0 0 * * 7", "end of range (7) above maximum (6): 7"],
  ["0 0 0 * *", "beginning of range (0) below minimum (1): 0"],
  ["*/0 * * * *", "step of range should be a positive number: */0"],
  ["@reboot", "unrecognized descriptor: @reboot"],
])("refuses %s", (text, fault) => expect(scheduleFault(text)).toBe(fault));

test("answers any text", () => {
  const part = fc.string({ unit: fc.constantFrom(..."*?/-,019ajn@+"), minLength: 1 });
  fc.assert(
    fc.property(fc.array(part, { minLength: 5, maxLength: 5 }), (parts) => {
      expect(scheduleFault(parts.join(" ")) ?? "").not.toMatch(/undefined|NaN/);
    }),
    { seed: 1, numRuns: 1000 },
  );
});
