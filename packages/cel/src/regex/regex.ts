import { KubeError } from "@kubets/apimachinery";
import * as E from "fp-ts/lib/Either.js";
import { RE2JS } from "re2js";
import { isPlainlyValid } from "./plainly-valid.js";

/** A regular expression in Go's syntax. It runs in time linear in the text. */
export interface Regex {
  /** Whether it matches anywhere in the text. */
  test(text: string): boolean;
  /** The successive matches, at most `limit` of them unless that is negative. */
  findAll(text: string, limit: number): string[];
}

const maxCached = 1000;
const cache = new Map<string, E.Either<KubeError, Regex>>();

/** Compiles a pattern once, and remembers it. The error's message is Go's. */
export function compileRegex(pattern: string): E.Either<KubeError, Regex> {
  const cached = cache.get(pattern);
  if (cached) return cached;
  const compiled = E.tryCatch(
    () => linearRegex(pattern),
    (thrown) => new KubeError("Parse", thrown instanceof Error ? thrown.message : String(thrown)),
  );
  if (cache.size >= maxCached) cache.clear();
  cache.set(pattern, compiled);
  return compiled;
}

/** Compiling takes a millisecond, and most of a CRD's patterns never run, so it waits if it may. */
function linearRegex(pattern: string): Regex {
  let program = isPlainlyValid(pattern) ? undefined : RE2JS.compile(pattern);
  const compiled = (): RE2JS => {
    program ??= RE2JS.compile(pattern);
    return program;
  };
  return {
    test: (text) => compiled().test(text),
    findAll(text, limit) {
      const matcher = compiled().matcher(text);
      const found: string[] = [];
      let end = -1;
      while (found.length !== limit && matcher.find()) {
        // Go skips an empty match that touches the one before.
        if (matcher.end() !== end) found.push(matcher.group() ?? "");
        end = matcher.end();
      }
      return found;
    },
  };
}
