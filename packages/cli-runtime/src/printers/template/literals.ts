import type { JsonValue } from "@kubets/apimachinery";
import { fromInteger, unescapeGoString } from "@kubets/apimachinery/internal";

/** The value of a string, character, number, boolean or `nil`, or else `undefined`. */
export function literalValue(text: string): JsonValue | undefined {
  if (text === "true" || text === "false") return text === "true";
  if (text === "nil") return null;
  if (text.startsWith("`")) return text.slice(1, -1).replaceAll("\r", "");
  if (text.startsWith('"')) return unescapeGoString(text.slice(1, -1));
  if (!text.startsWith("'")) return numberValue(text);
  const [character, ...more] = unescapeGoString(text.slice(1, -1)) ?? "";
  return more.length === 0 ? character?.codePointAt(0) : undefined;
}

function numberValue(text: string): number | bigint | undefined {
  const [, sign, digits = ""] = /^([-+]?)(\.?\d.*)$/.exec(text) ?? [];
  const plain = digits.replaceAll("_", "").replace(/^0(?=\d+$)/, "0o");
  if (plain === "" || !Number.isFinite(Number(plain))) return undefined;
  const isInteger = /^(?:\d+$|0[box])/i.test(plain);
  if (isInteger) return fromInteger(sign === "-" ? -BigInt(plain) : BigInt(plain));
  return sign === "-" ? -Number(plain) : Number(plain);
}
