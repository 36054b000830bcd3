import * as E from "fp-ts/lib/Either.js";
import { KubeError } from "../errors/kube-error.js";
import { getKey } from "../json/value.js";
import { compareCodePoints } from "../serialization/json/write.js";

/** One condition of a field selector. A selector is a list of them, all of which must hold. */
export interface FieldRequirement {
  /** A field label such as `status.phase`. */
  readonly field: string;
  readonly operator: "=" | "!=";
  readonly value: string;
}

/**
 * Reads a selector such as `status.phase!=Running`. In a value, a backslash goes before `\`, `,`
 * and `=`. Errors have the server's wording.
 *
 * @example
 * const selector = unwrap(parseFieldSelector("metadata.name=web"));
 */
export function parseFieldSelector(text: string): E.Either<KubeError, readonly FieldRequirement[]> {
  const terms = splitTerms(text).filter(Boolean).sort(compareCodePoints);
  return E.sequenceArray(terms.map((term) => parseTerm(term, text)));
}

function splitTerms(text: string): string[] {
  const terms: string[] = [];
  let start = 0;
  for (let at = 0; at < text.length; at++) {
    if (text[at] === "\\") at++;
    else if (text[at] === ",") {
      terms.push(text.slice(start, at));
      start = at + 1;
    }
  }
  return [...terms, text.slice(start)];
}

function parseTerm(term: string, text: string): E.Either<KubeError, FieldRequirement> {
  const operator = /!=|==?/.exec(term);
  if (!operator) return refuse(`invalid selector: '${text}'; can't understand '${term}'`);
  const escaped = term.slice(operator.index + operator[0].length);
  for (const [piece] of escaped.matchAll(/\\.?|=/gsu)) {
    if (piece === "=") return refuse("invalid field selector: unescaped character in value: 61");
    if (!/^\\[\\,=]/.test(piece)) {
      return refuse(`invalid field selector: invalid escape sequence: ${piece}`);
    }
  }
  return E.right({
    field: term.slice(0, operator.index),
    operator: operator[0] === "!=" ? "!=" : "=",
    value: escaped.replace(/\\(.)/g, "$1"),
  });
}

function refuse(message: string): E.Either<KubeError, never> {
  return E.left(new KubeError("BadRequest", message));
}

/**
 * The text of a selector, with its values escaped.
 *
 * @example
 * formatFieldSelector([{ field: "metadata.name", operator: "=", value: name }]);
 */
export function formatFieldSelector(selector: readonly FieldRequirement[]): string {
  return selector
    .map(({ field, operator, value }) => field + operator + value.replace(/[\\,=]/g, "\\$&"))
    .join(",");
}

/**
 * Whether an object's field labels meet every requirement. A missing one counts as empty.
 *
 * @example
 * matchesFields(unwrap(parseFieldSelector("type!=Opaque")), { type: "Opaque" }); // false
 */
export function matchesFields(
  selector: readonly FieldRequirement[],
  fields: Readonly<Record<string, string | undefined>>,
): boolean {
  return selector.every(
    ({ field, operator, value }) =>
      ((getKey(fields, field) ?? "") === value) === (operator === "="),
  );
}
