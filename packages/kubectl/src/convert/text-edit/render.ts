import { type JsonValue, toJson } from "@kubets/apimachinery";
import { stringify } from "yaml";

// Version 1.1 quotes the words that kubectl would read as booleans or numbers.
const style = {
  version: "1.1",
  indentSeq: false,
  lineWidth: 0,
  aliasDuplicateObjects: false,
} as const;

/** A value as lines of block YAML, with its keys in their order. */
export function blockLines(value: JsonValue): string[] {
  return stringify(value, style).replace(/\n$/, "").split("\n");
}

/** A value on one line, as it may stand between braces. */
export function flowText(value: JsonValue): string {
  const options = {
    collectionStyle: "flow",
    flowCollectionPadding: false,
    doubleQuotedAsJSON: true,
    blockQuote: false,
  } as const;
  return stringify([value], { ...style, ...options })
    .trim()
    .slice(1, -1)
    .trim();
}

/** A value as JSON: on one line, or with `indent` more spaces for each level. */
export function jsonLines(value: JsonValue, indent: number): string[] {
  return toJson(value, { indent }).split("\n");
}
