import { type CostRule, regexCost, sizeOf } from "../cost/rules.js";
import { compileRegex, type Regex } from "../regex/regex.js";
import { CelList } from "../values/collections.js";
import { fail } from "../values/value.js";
import { bool, func, int, listOf, method, type Overload, string } from "./overload.js";

/** Whether a function's second argument is a regular expression. */
export function takesRegex(name: string): boolean {
  return name === "matches" || name === "find" || name === "findAll";
}

export function regexOrFail(pattern: string, prefix = ""): Regex {
  const compiled = compileRegex(pattern);
  return compiled._tag === "Right" ? compiled.right : fail(prefix + compiled.left.message);
}

const matchCost: CostRule = {
  estimate: (call) => ({ cost: regexCost(call.size(0).max, call.size(1).max) }),
  actual: ([text, pattern]) => regexCost(sizeOf(text), sizeOf(pattern)),
};

const findCost: CostRule = {
  ...matchCost,
  estimate: (call) => ({
    cost: regexCost(call.size(0).max, call.size(1).max),
    size: { min: 0, max: call.size(0).max },
  }),
  byName: true,
};

export function regexFunctions(): Overload[] {
  const matches = (text: string, pattern: string): boolean => regexOrFail(pattern).test(text);
  const search = (text: string, pattern: string, limit: bigint): string[] =>
    regexOrFail(pattern, "Illegal regex: ").findAll(text, Number(limit));
  const find = (text: string, pattern: string): string => search(text, pattern, 1n)[0] ?? "";
  const findAll = (text: string, pattern: string, limit = -1n): CelList =>
    new CelList(search(text, pattern, limit));
  return [
    // The server has no cost rule for this spelling.
    func("matches", [string, string], bool, matches),
    method("matches", [string, string], bool, matches, matchCost),
    method("find", [string, string], string, find, findCost),
    method("findAll", [string, string], listOf(string), findAll, findCost),
    method("findAll", [string, string, int], listOf(string), findAll, findCost),
  ];
}
