import * as E from "fp-ts/lib/Either.js";
import { formatFieldError } from "../errors/field-error.js";
import { KubeError, toKubeError, unwrap } from "../errors/kube-error.js";
import { compareCodePoints } from "../serialization/json/write.js";
import {
  checkKey,
  checkRequirement,
  type LabelOperator,
  type LabelRequirement,
} from "./label-selector.js";

const token = /[!=]=|[=!(),<>]|[^=!(),<> \t\r\n]+/g;
const operators: ReadonlyMap<string, LabelOperator> = new Map([
  ["=", "="],
  ["==", "="],
  ["!=", "!="],
  [">", ">"],
  ["<", "<"],
  ["in", "in"],
  ["notin", "notin"],
]);

/**
 * Reads a selector such as `app=web,tier in (a,b),!canary`. Errors have the server's wording.
 *
 * @example
 * const selector = unwrap(parseLabelSelector("app=web,tier!=cache"));
 */
export function parseLabelSelector(text: string): E.Either<KubeError, readonly LabelRequirement[]> {
  return E.tryCatch(() => new SelectorParser(text).selector(), toKubeError);
}

function isWord(text: string): boolean {
  return /^[^=!(),<>]/.test(text);
}

function unexpected(found: string, expected: string): KubeError {
  return new KubeError("BadRequest", `found '${found}', expected: ${expected}`);
}

class SelectorParser {
  private readonly tokens: readonly string[];
  private at = 0;

  constructor(text: string) {
    this.tokens = text.match(token) ?? [];
  }

  selector(): LabelRequirement[] {
    const requirements: LabelRequirement[] = [];
    if (this.peek() === "") return requirements;
    let expected = "!, identifier, or 'end of string'";
    do {
      if (!isWord(this.peek()) && this.peek() !== "!") throw unexpected(this.peek(), expected);
      requirements.push(this.checkedRequirement());
      expected = "identifier after ','";
    } while (this.take(","));
    if (this.peek() !== "") throw unexpected(this.peek(), "',' or 'end of string'");
    return requirements;
  }

  private checkedRequirement(): LabelRequirement {
    try {
      return unwrap(checkRequirement(this.requirement()));
    } catch (thrown) {
      const error = toKubeError(thrown);
      throw error.with({ message: `unable to parse requirement: ${error.message}` });
    }
  }

  private requirement(): LabelRequirement {
    const negated = this.take("!");
    const key = this.word();
    const [fault] = checkKey("<nil>", key);
    if (fault) throw new KubeError("BadRequest", formatFieldError(fault));
    if (negated || this.atEnd()) return { key, operator: negated ? "!" : "exists", values: [] };
    const operator = operators.get(this.peek());
    if (!operator) throw unexpected(this.peek(), "in, notin, =, ==, !=, gt, lt");
    this.at++;
    if (operator === "in" || operator === "notin") return { key, operator, values: this.set() };
    return { key, operator, values: [this.atEnd() ? "" : this.word()] };
  }

  /** `(a,b)`, where a missing member is the empty string. */
  private set(): string[] {
    if (!this.take("(")) throw new KubeError("BadRequest", `found '${this.peek()}' expected: '('`);
    const values = new Set<string>();
    let expected = "',', ')' or identifier";
    do {
      const next = this.peek();
      if (!isWord(next) && next !== "," && next !== ")") throw unexpected(next, expected);
      values.add(isWord(next) ? this.word() : "");
      expected = "',', or identifier";
    } while (this.take(","));
    if (!this.take(")")) throw unexpected(this.peek(), "',' or ')'");
    return [...values].sort(compareCodePoints);
  }

  private word(): string {
    const word = this.peek();
    if (!isWord(word)) throw unexpected(word, "identifier");
    this.at++;
    return word;
  }

  private atEnd(): boolean {
    return this.peek() === "" || this.peek() === ",";
  }

  private peek(): string {
    return this.tokens[this.at] ?? "";
  }

  private take(text: string): boolean {
    const found = this.peek() === text;
    if (found) this.at++;
    return found;
  }
}
