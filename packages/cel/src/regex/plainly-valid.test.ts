import fc from "fast-check";
import { RE2JS } from "re2js";
import { expect, it } from "vitest";
import { isPlainlyValid } from "./plainly-valid.js";

const numRuns = 3000 * Number(process.env.KUBETS_SCALE ?? 1);
const pieces = String.raw`a z 0 - . , ^ $ | ( ) (a) (?: (?= (?<n> [ ] [^ [a-z] [: :] { } * + ? {2} {0,} {01} {40,} {2,999} \ \d \. \- \] \1 \b \u0041`;

it("vouches only for patterns that compile", () => {
  let vouched = 0;
  const patterns = fc.array(fc.constantFrom(...pieces.split(" ")), { maxLength: 7 });
  fc.assert(
    fc.property(patterns, (parts) => {
      if (!isPlainlyValid(parts.join(""))) return;
      vouched++;
      RE2JS.compile(parts.join(""));
    }),
    { seed: 5, numRuns },
  );
  expect(vouched).toBeGreaterThan(numRuns / 10);
  expect(isPlainlyValid("^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\\.[a-z]+)*$")).toBe(true);
});
