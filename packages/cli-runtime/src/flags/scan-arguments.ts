import { type Flag, type FlagSet, flagName } from "./flag.js";

/** One positional argument or one use of a flag. `index` is its place in argv. */
export type Token =
  | { readonly type: "argument"; readonly index: number; readonly text: string }
  | { readonly type: "flag"; readonly index: number; readonly key: string; readonly text: string }
  | { readonly type: "unknown" | "no-value"; readonly index: number; readonly spelling: string };

/**
 * Splits argv by the rules of Go's pflag. The argument parsers on npm and in Node differ from it in
 * ways that scripts notice: `-o=yaml`, `-R=false`, and a bare `--dry-run` before a positional.
 */
export function scanArguments(flags: FlagSet, argv: readonly string[]): Token[] {
  const bySpelling = new Map<string, [string, Flag<unknown>]>();
  for (const [key, flag] of Object.entries(flags)) {
    bySpelling.set(`--${flagName(key)}`, [key, flag]);
    if (flag.short) bySpelling.set(`-${flag.short}`, [key, flag]);
  }
  const tokens: Token[] = [];
  let next = 0;

  const take = (index: number, spelling: string, attached: string | undefined): void => {
    const known = bySpelling.get(spelling);
    if (!known) {
      tokens.push({ type: "unknown", index, spelling });
      return;
    }
    const [key, flag] = known;
    const text = attached ?? flag.bare ?? argv[next++];
    if (text === undefined) tokens.push({ type: "no-value", index, spelling });
    else tokens.push({ type: "flag", index, key, text });
  };

  const takeShorthands = (index: number, letters: string): void => {
    for (let position = 0; position < letters.length; position++) {
      const spelling = `-${letters[position]}`;
      const rest = letters.slice(position + 1);
      const endsGroup = rest.startsWith("=") || bySpelling.get(spelling)?.[1].bare === undefined;
      take(index, spelling, endsGroup && rest !== "" ? rest.replace(/^=/, "") : undefined);
      if (endsGroup) return;
    }
  };

  let flagsEnded = false;
  while (next < argv.length) {
    const index = next++;
    const word = argv[index] ?? "";
    if (flagsEnded || word === "-" || !word.startsWith("-")) {
      tokens.push({ type: "argument", index, text: word });
    } else if (word === "--") {
      flagsEnded = true;
    } else if (word.startsWith("--")) {
      const [name = "", ...value] = word.split("=");
      take(index, name.replaceAll("_", "-"), value.length > 0 ? value.join("=") : undefined);
    } else {
      takeShorthands(index, word.slice(1));
    }
  }
  return tokens;
}
