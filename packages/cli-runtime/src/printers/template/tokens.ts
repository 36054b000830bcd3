import { TemplateFault } from "./syntax.js";

/** Text between actions, or a word or sign inside one. `{{` and `}}` are signs too. */
export interface Token {
  readonly isText: boolean;
  readonly text: string;
  readonly line: number;
  /** Whether white space precedes it. */
  readonly spaced: boolean;
}

const opening = /\{\{(-[ \t\r\n])?/y;
const comment = /\/\*.*?\*\//sy;
const closing = /[ \t\r\n]+-\}\}[ \t\r\n]*|[ \t\r\n]*\}\}/y;
const blanks = /[ \t\r\n]+/y;
const word =
  /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|[-+]?\.?\d(?:[eE][-+]|[\w.])*|:=|[=|(),]|[$.][\p{L}\p{Nd}_]*|[\p{L}_][\p{L}\p{Nd}_]*/uy;

/** Splits a template into tokens, with comments and trimmed white space gone. */
export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  let line = 1;
  const advance = (text: string): string => {
    at += text.length;
    line += text.split("\n").length - 1;
    return text;
  };
  const read = (pattern: RegExp): string => {
    pattern.lastIndex = at;
    return advance(pattern.exec(source)?.[0] ?? "");
  };
  const push = (text: string, spaced = false): number =>
    tokens.push({ isText: false, text, line, spaced });

  while (at < source.length) {
    const next = source.indexOf("{{", at);
    const before = advance(source.slice(at, next === -1 ? undefined : next));
    const text = read(opening).length > 2 ? trimEnd(before) : before;
    if (text !== "") tokens.push({ isText: true, text, line, spaced: false });
    if (next === -1) break;
    if (source.startsWith("/*", at)) {
      if (!read(comment) || !read(closing)) throw new TemplateFault(line, "unclosed comment");
      continue;
    }
    push("{{");
    while (!read(closing)) {
      const spaced = read(blanks) !== "";
      const found = read(word);
      if (found === "") throw new TemplateFault(line, explain(source.charAt(at)));
      push(found, spaced);
    }
    push("}}");
  }
  return tokens;
}

function trimEnd(text: string): string {
  let end = text.length;
  while (end > 0 && " \t\r\n".includes(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

function explain(character: string): string {
  if (character === "") return "unclosed action";
  if ("\"'`".includes(character)) return "unterminated quoted string";
  const hint = character === "-" ? '; for a key with a hyphen, write (index . "my-key")' : "";
  return `bad character ${JSON.stringify(character)} in action${hint}`;
}
