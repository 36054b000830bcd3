/** What JavaScript may take and Go may not: other escapes, other groups, and odd brackets. */
const doubtful = /[^ -~]|\\[^dDsSwW!-/:-@[-`{-~]|\(\?[^:]|\[\^?\]|\[:/;

/**
 * Whether a pattern is sure to compile in Go, judged by JavaScript's parser on the syntax that the
 * two share. The native expression is never run. `false` means only that this cannot tell.
 */
export function isPlainlyValid(pattern: string): boolean {
  if (pattern.length > 500 || doubtful.test(pattern)) return false;
  // Go limits the product of nested counts to 1000. This takes them all to be nested.
  let repeats = 1;
  for (const [, count] of pattern.matchAll(/(\d+),?\}/g)) repeats *= Math.max(1, Number(count));
  try {
    return repeats <= 1000 && Boolean(new RegExp(pattern, "u"));
  } catch {
    return false;
  }
}
