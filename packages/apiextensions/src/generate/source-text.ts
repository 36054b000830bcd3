import type { JsonValue } from "@kubets/apimachinery";

const identifier = /^[A-Za-z_$][\w$]*$/;

/** A string literal that holds the text, whatever it is, on one line of visible characters. */
export function stringLiteral(text: string): string {
  return JSON.stringify(text).replace(
    /[\p{Cc}\p{Cf}\u2028\u2029]/gu,
    (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`,
  );
}

/** A key in an object literal or a type. Written plainly, `__proto__` would set the prototype. */
export function propertyKey(name: string): string {
  if (name === "__proto__") return '["__proto__"]';
  return identifier.test(name) ? name : stringLiteral(name);
}

export function valueLiteral(value: JsonValue): string {
  if (typeof value === "string") return stringLiteral(value);
  if (typeof value === "bigint") return `${value}n`;
  if (Array.isArray(value)) return `[${value.map(valueLiteral).join(", ")}]`;
  if (value === null || typeof value !== "object") return String(value);
  const entries = Object.entries(value).flatMap(([name, member]) =>
    member === undefined ? [] : `${propertyKey(name)}: ${valueLiteral(member)}`,
  );
  return entries.length === 0 ? "{}" : `{ ${entries.join(", ")} }`;
}

/** A doc comment, with its line break. Nothing in the text can end it or be a tag or directive. */
export function docComment(text: string | undefined, indent = ""): string {
  if (!text?.trim()) return "";
  const lines = text
    .trim()
    .replaceAll("*/", "*\\/")
    .replace(/(?<!\w)@/g, "\\@")
    .split(/\r\n|[\n\r\u2028\u2029]/)
    .map((line) => line.replace(/[\p{Cc}\p{Cf}]/gu, " ").trimEnd());
  if (lines.length === 1) return `${indent}/** ${lines[0]} */\n`;
  return `${indent}/**\n${lines.map((line) => `${indent} * ${line}`.trimEnd()).join("\n")}\n${indent} */\n`;
}

/** `max-age` as `MaxAge`. What cannot be in an identifier is dropped. */
export function pascalCase(text: string): string {
  return text.replace(
    /[^A-Za-z\d]*([A-Za-z\d]?)([A-Za-z\d]*)/g,
    (_, first: string, rest: string) => first.toUpperCase() + rest,
  );
}

/** Lines between braces. */
export function block(lines: readonly string[]): string {
  return lines.length === 0 ? "{}" : `{\n${lines.join("\n")}\n}`;
}
