import leven from "leven";

/** The names that a mistyped word most likely meant: those at the least distance, if it is small. */
export function closestNames(word: string, names: readonly string[]): string[] {
  const limit = Math.min(Math.max(Math.floor(word.length / 2), 1), word.length > 12 ? 3 : 2);
  const distances = names.map((name) =>
    leven(word.toLowerCase(), name.toLowerCase(), { maxDistance: limit + 1 }),
  );
  const least = Math.min(limit, ...distances);
  return names.filter((_, index) => distances[index] === least);
}
