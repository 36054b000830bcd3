import { rewritesInput, scansInput, searchesInput } from "../cost/rules.js";
import { containsCost, joinCost, prefixCost, replaceCost, splitCost } from "../cost/strings.js";
import { CelList } from "../values/collections.js";
import { describe } from "../values/json.js";
import { codePointCount, codePoints, quoteLiteral } from "../values/text.js";
import { fail } from "../values/value.js";
import { bool, dyn, func, int, listOf, method, type Overload, string } from "./overload.js";
import { formatString } from "./string-format.js";

const strings = listOf(string);
const blank = /\p{White_Space}/u;
/** The cost of `replace` counts its input only, so its result needs a limit of its own. */
const maxResultLength = 64 * 1024 * 1024;

function slice(text: string, start: number, end?: number): string {
  const part = codePoints(text).slice(start, end);
  return typeof part === "string" ? part : part.join("");
}

function position(text: string, index: bigint): number {
  const inRange = index >= 0n && index <= codePointCount(text);
  return inRange ? Number(index) : fail(`index out of range: ${index}`);
}

function charAt(text: string, index: bigint): string {
  return slice(text, position(text, index), Number(index) + 1);
}

function substring(text: string, start: bigint, end?: bigint): string {
  if (end === undefined) return slice(text, position(text, start));
  if (start > end) fail(`invalid substring range. start: ${start}, end: ${end}`);
  return slice(text, position(text, start), position(text, end));
}

function searching(direction: "indexOf" | "lastIndexOf"): Overload[] {
  const found = (text: string, unit: number): bigint =>
    BigInt(unit < 0 ? unit : codePointCount(text.slice(0, unit)));
  const from = (text: string, part: string, start: bigint): bigint => {
    if (part === "") return start;
    if (start < 0n) fail(`index out of range: ${start}`);
    if (start >= codePointCount(text)) return -1n;
    return found(text, text[direction](part, slice(text, 0, Number(start)).length));
  };
  const anywhere = (text: string, part: string): bigint => found(text, text[direction](part));
  return [
    method(direction, [string, string], int, anywhere, searchesInput),
    method(direction, [string, string, int], int, from, searchesInput),
  ];
}

/** Like Go's SplitN: the last of `limit` parts holds the rest. A negative limit is none. */
function split(text: string, separator: string, limit = -1n): string[] {
  const parts = separator === "" ? [...text] : text.split(separator);
  if (limit < 0n || limit >= parts.length) return parts;
  if (limit === 0n) return [];
  return [...parts.slice(0, Number(limit) - 1), parts.slice(Number(limit) - 1).join(separator)];
}

function replace(text: string, old: string, replacement: string, limit = -1n): string {
  const parts = old === "" ? ["", ...text, ""] : text.split(old);
  const count = limit < 0n ? parts.length : Number(limit) + 1;
  const rest = parts.splice(count);
  return [joined(parts, replacement), ...rest].join(old);
}

function joined(parts: readonly string[], separator: string): string {
  if (parts.length * separator.length <= maxResultLength) return parts.join(separator);
  return fail(`a string may not have more than ${maxResultLength} characters`);
}

function join({ items }: CelList, separator = ""): string {
  const parts = items.map((item) =>
    typeof item === "string" ? item : fail(`join: invalid input: ${describe(item)}`),
  );
  return joined(parts, separator);
}

function trim(text: string): string {
  let [start, end] = [0, text.length];
  while (start < end && blank.test(text.charAt(start))) start++;
  while (start < end && blank.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

export function stringFunctions(): Overload[] {
  const lower = (text: string): string => text.replace(/[A-Z]+/g, (run) => run.toLowerCase());
  const upper = (text: string): string => text.replace(/[a-z]+/g, (run) => run.toUpperCase());
  const parts = (text: string, separator: string, limit?: bigint): CelList =>
    new CelList(split(text, separator, limit));
  const quoteCost = scansInput(({ min, max }) => ({ min: min + 2, max: max * 2 + 2 }));
  return [
    method("contains", [string, string], bool, (text, part) => text.includes(part), containsCost),
    method("startsWith", [string, string], bool, (text, part) => text.startsWith(part), prefixCost),
    method("endsWith", [string, string], bool, (text, part) => text.endsWith(part), prefixCost),
    method("charAt", [string, int], string, charAt),
    ...searching("indexOf"),
    ...searching("lastIndexOf"),
    method("lowerAscii", [string], string, lower, rewritesInput),
    method("upperAscii", [string], string, upper, rewritesInput),
    method("replace", [string, string, string], string, replace, replaceCost),
    method("replace", [string, string, string, int], string, replace, replaceCost),
    method("split", [string, string], strings, parts, splitCost),
    method("split", [string, string, int], strings, parts, splitCost),
    method("substring", [string, int], string, substring, rewritesInput),
    method("substring", [string, int, int], string, substring, rewritesInput),
    method("trim", [string], string, trim, rewritesInput),
    method("join", [strings], string, join, joinCost),
    method("join", [strings, string], string, join, joinCost),
    method("format", [string, listOf(dyn)], string, formatString, scansInput()),
    func("strings.quote", [string], string, quoteLiteral, quoteCost),
  ];
}
