import { expect, test } from "vitest";
import { formatAge } from "./age.js";

const [minute, hour, day] = [60, 3600, 86_400];

test.each([
  [-5, "<invalid>"],
  [-1, "0s"],
  [119, "119s"],
  [2 * minute, "2m"],
  [10 * minute - 1, "9m59s"],
  [3 * hour - 1, "179m"],
  [8 * hour - 1, "7h59m"],
  [2 * day - 1, "47h"],
  [8 * day - 1, "7d23h"],
  [729 * day, "729d"],
  [731 * day, "2y1d"],
  [3000 * day, "8y"],
])("%d seconds is %s", (seconds, text) => expect(formatAge(seconds * 1000)).toBe(text));
