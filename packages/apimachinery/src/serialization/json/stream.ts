import { closingQuote } from "./read.js";

/** How far a JSON object or array reaches, and about how many values it holds. */
export interface Extent {
  readonly end: number;
  readonly values: number;
}

/** Matches the bracket at `start` without checking the syntax. Unmatched, it reaches to the end. */
export function measureJson(text: string, start: number): Extent {
  let values = 1;
  let depth = 0;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '"') {
      at = closingQuote(text, at);
      if (at === -1) break;
    } else if (character === ",") {
      values++;
    } else if (character === "{" || character === "[") {
      depth++;
      values++;
    } else if ((character === "}" || character === "]") && --depth === 0) {
      return { end: at + 1, values };
    }
  }
  return { end: text.length, values };
}
