/** A fault in an expression. The parser throws one; the checker collects them. */
export class Issue {
  constructor(
    /** An offset in the source, or -1 for the whole expression. */
    readonly at: number,
    readonly message: string,
  ) {}
}

const maxShown = 100;
const maxExcerptLength = 16_384;

/** The issues as the API server prints them: position, message, source line and a caret. */
export function formatIssues(source: string, issues: readonly Issue[]): string {
  const ordered = issues.toSorted((left, right) => left.at - right.at).slice(0, maxShown);
  const texts = ordered.map((issue) => formatIssue(source, issue));
  if (issues.length > maxShown)
    texts.push(`${issues.length - maxShown} more errors were truncated`);
  return texts.join("\n");
}

function formatIssue(source: string, { at, message }: Issue): string {
  if (at < 0) return `ERROR: <input>:-1:0: ${message}`;
  const linesBefore = source.slice(0, at).split("\n");
  const before = [...(linesBefore.at(-1) ?? "")];
  const heading = `ERROR: <input>:${linesBefore.length}:${before.length + 1}: ${message}`;
  const line = source.split("\n")[linesBefore.length - 1] ?? "";
  if (source === "" || line.length > maxExcerptLength) return heading;
  const dots = before.map((character) => (character > "\x7f" ? "．" : ".")).join("");
  const caret = source.charAt(at) > "\x7f" ? "＾" : "^";
  return `${heading}\n | ${line.replaceAll("\t", " ")}\n | ${dots}${caret}`;
}
