import type { JsonValue } from "../json/value.js";
import { compareCodePoints } from "../serialization/json/write.js";
import { formatGoFloat } from "../serialization/numbers.js";

/** A value as Go's `%v` shows it: `map[a:1 b:[x y]]`. */
export function formatGoValue(value: JsonValue | undefined): string {
  if (value === null || value === undefined) return "<nil>";
  if (typeof value === "number")
    return Number.isSafeInteger(value) ? `${value}` : formatGoFloat(value);
  if (typeof value !== "object") return String(value);
  if (Array.isArray(value)) return `[${value.map(formatGoValue).join(" ")}]`;
  const entries = sortedEntries(value).map(([key, member]) => `${key}:${formatGoValue(member)}`);
  return `map[${entries.join(" ")}]`;
}

/** An object's members in the order of their keys. */
export function sortedEntries(
  object: Readonly<Record<string, JsonValue | undefined>>,
): [string, JsonValue][] {
  return Object.entries(object)
    .filter((entry): entry is [string, JsonValue] => entry[1] !== undefined)
    .sort(([left], [right]) => compareCodePoints(left, right));
}

const escapeSequence =
  /\\(?:[abfnrtv\\"']|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-3][0-7]{2})?/g;

/** Resolves the escapes between the quotes of a Go literal, or gives `undefined` for a bad one. */
export function unescapeGoString(body: string): string | undefined {
  let isValid = true;
  const text = body.replace(escapeSequence, (sequence) => {
    if (sequence.length === 2)
      return "\x07\b\f\n\r\t\v\\\"'".charAt("abfnrtv\\\"'".indexOf(sequence.charAt(1)));
    const isOctal = /^\\\d/.test(sequence);
    const code = Number.parseInt(sequence.slice(isOctal ? 1 : 2), isOctal ? 8 : 16);
    if (code <= 0x10ffff) return String.fromCodePoint(code);
    isValid = false;
    return "";
  });
  return isValid ? text : undefined;
}
