import { existsSync, readdirSync, statSync } from "node:fs";
import { join, parse, sep } from "node:path";

const wildcard = /[*?[]/;

/**
 * The paths that match a pattern, in name order. The syntax is Go's, as kubectl takes it: `*`, `?`
 * and `[a-z]` or `[^a-z]` within one segment, hidden files included, and no `**` or braces.
 */
export function matchGlob(pattern: string): string[] {
  if (!wildcard.test(pattern)) return [];
  const { root } = parse(pattern);
  const segments = pattern.slice(root.length).split(sep === "/" ? "/" : /[\\/]/);
  let paths = [root || "."];
  for (const segment of segments.filter(Boolean)) {
    paths = paths.flatMap((folder) => matchSegment(folder, segment));
  }
  return paths;
}

function matchSegment(folder: string, segment: string): string[] {
  if (!wildcard.test(segment)) return [join(folder, segment)].filter((path) => existsSync(path));
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  const matcher = toRegExp(segment);
  return readdirSync(folder)
    .filter((name) => matcher.test(name))
    .sort()
    .map((name) => join(folder, name));
}

function toRegExp(segment: string): RegExp {
  const source = segment.replace(/\*+|\?|\[\^?[^\]\\]+\]|\\?[\s\S]/g, (token) => {
    if (token.startsWith("*")) return ".*";
    if (token === "?") return ".";
    if (token.length > 2) return token;
    return token.slice(-1).replace(/[^\w]/, "\\$&");
  });
  return new RegExp(`^${source}$`, "s");
}
