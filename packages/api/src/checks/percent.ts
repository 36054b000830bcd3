import type { IntOrString } from "@kubets/apimachinery/codec";
import { all, must, nonNegative, rule } from "./combinators.js";
import type { Check } from "./field.js";
import { matching } from "./names.js";

const percent = matching(
  "a valid percent string must be a numeric string followed by an ending '%'",
  "[0-9]+%",
  "1%",
  "93%",
);

export const countOrPercent: Check<IntOrString> = rule((value, field) =>
  typeof value === "string" ? percent(field.with(value)) : nonNegative(field.with(value)),
);

const atMost100Percent: Check<IntOrString> = must(
  (value) => typeof value === "number" || numberIn(value) <= 100,
  "must not be greater than 100%",
);

/** A count, or a percentage of at most 100. */
export const share: Check<IntOrString> = all(countOrPercent, atMost100Percent);

/** The count or the percentage. Any other text counts as zero. */
export function numberIn(value: IntOrString | undefined): number {
  if (typeof value !== "string") return value ?? 0;
  return /^(\d+%|[-+]?\d+)$/.test(value) ? Number.parseInt(value, 10) : 0;
}
