import { unescapeGoString } from "../go-format/go-format.js";
import { fromInteger } from "../serialization/numbers.js";
import { jsonPathLimits, type Part, type Path, type Step } from "./syntax.js";

/** Parses text with `{…}` actions. It throws an `Error` that says what is wrong. */
export function parseTemplate(text: string): Part[] {
  const root: Part[] = [];
  const open: Part[][] = [];
  for (let at = 0; at < text.length; ) {
    const parts = open.at(-1) ?? root;
    const brace = text.indexOf("{", at);
    if (brace !== at) parts.push(text.slice(at, brace === -1 ? undefined : brace));
    if (brace === -1) break;
    const action = new ActionParser(text, brace + 1, 0);
    const path = action.path();
    at = action.at;
    const keyword = path[0]?.type === "word" ? path[0].word : "";
    if (keyword === "range") {
      const body: Part[] = [];
      parts.push({ path: path.slice(1), body });
      if (open.push(body) > jsonPathLimits.nesting) throw tooDeep();
    } else if (keyword !== "end") parts.push({ path });
    else if (!open.pop()) throw new Error("not in range, nothing to end");
  }
  return root;
}

function tooDeep(): Error {
  return new Error(`nested more than ${jsonPathLimits.nesting} levels deep`);
}

const name = /(?:\\.|[^ \t\r\n.,[\]$@{}])*/suy;
const wordStart = /[\p{L}\p{Nd}_]/uy;
const number = /[-+]?[\d.]*/y;
const quoted = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/y;
const condition = /(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[^)"'\n])*\)/y;

class ActionParser {
  at: number;
  private readonly text: string;
  private readonly depth: number;

  constructor(text: string, at: number, depth: number) {
    if (depth > jsonPathLimits.nesting) throw tooDeep();
    this.text = text;
    this.at = at;
    this.depth = depth;
  }

  /** Reads up to and including the closing brace. */
  path(): Path {
    const steps: Step[] = [];
    while (!this.take("}")) {
      if (this.take(" ") || this.take("@") || this.take("$")) continue;
      if (this.take("..")) {
        if (steps.at(-1)?.type === "descendants")
          throw new Error("invalid multiple recursive descent");
        steps.push({ type: "descendants" });
        if (this.sees(wordStart)) steps.push(this.field());
      } else if (this.take("[?(")) steps.push(this.filter());
      else if (this.take("[")) steps.push(this.subscript());
      else steps.push(this.take(".") ? this.field() : this.term());
    }
    return steps;
  }

  private field(): Step {
    const text = this.read(name) ?? "";
    return text === "*" ? { type: "wildcard" } : { type: "field", name: text.replaceAll("\\", "") };
  }

  private term(): Step {
    const first = this.text.charAt(this.at);
    if (/^[\r\n]?$/.test(first)) throw new Error("unclosed action");
    if (first === '"' || first === "'") return { type: "constant", value: this.string() };
    if (/[-+\d]/.test(first)) return { type: "constant", value: this.number() };
    if (!this.sees(wordStart)) {
      const code = first.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
      throw new Error(`unrecognized character in action: U+${code} '${first}'`);
    }
    const word = this.read(name) ?? "";
    const isBoolean = word === "true" || word === "false";
    return isBoolean ? { type: "constant", value: word === "true" } : { type: "word", word };
  }

  private string(): string {
    const literal = this.read(quoted);
    if (literal === undefined) throw new Error("unterminated quoted string");
    const value = unescapeGoString(literal.slice(1, -1));
    if (value === undefined) throw new Error(`unknown escape in the string ${literal}`);
    return value;
  }

  private number(): number | bigint {
    const text = this.read(number) ?? "";
    if (Number.isNaN(Number(text))) throw new Error(`cannot parse number ${text}`);
    return text.includes(".") ? Number(text) : fromInteger(BigInt(text));
  }

  private subscript(): Step {
    const text = this.read(/[^\]\n]*\]/y);
    if (text === undefined) throw new Error("unterminated array");
    const members = text.slice(0, -1).split(",");
    const paths = members.map((member) =>
      this.selector(members.length > 1 ? member.trim() : member),
    );
    return { type: "union", paths };
  }

  private selector(text: string): Path {
    if (/^'[^']*'$/.test(text)) return this.nested(`.${text.slice(1, -1)}`);
    const match = /^(-?\d+)?(?::(-?\d+)?)?(?::(-?\d+)?)?$/.exec(text === "*" ? ":" : text);
    if (!match) throw new Error(`invalid array index ${text}`);
    const [start, end, by] = match.slice(1).map((part) => (part ? Number(part) : undefined));
    const isIndex = text !== "*" && !text.includes(":");
    return [isIndex ? { type: "index", index: start ?? 0 } : { type: "slice", start, end, by }];
  }

  private filter(): Step {
    const text = this.read(condition)?.slice(0, -1);
    if (text === undefined) throw new Error("unterminated filter");
    if (!this.take("]")) throw new Error("unclosed array expect ]");
    const [, left, operator, right] = /^([^!<>=]+)([!<>=]+)(.+)$/.exec(text) ?? [];
    if (!left || !operator || !right) return { type: "exists", path: this.nested(text) };
    return { type: "compare", left: this.nested(left), operator, right: this.nested(right) };
  }

  private nested(text: string): Path {
    return new ActionParser(`${text}}`, 0, this.depth + 1).path();
  }

  private sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  private read(pattern: RegExp): string | undefined {
    const start = this.at;
    if (!this.sees(pattern)) return undefined;
    this.at = pattern.lastIndex;
    return this.text.slice(start, this.at);
  }

  private take(prefix: string): boolean {
    const found = this.text.startsWith(prefix, this.at);
    if (found) this.at += prefix.length;
    return found;
  }
}
