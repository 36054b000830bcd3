const millisecondsPerUnit: ReadonlyMap<string, number> = new Map([
  ["ns", 1e-6],
  ["us", 1e-3],
  ["µs", 1e-3],
  ["ms", 1],
  ["s", 1000],
  ["m", 60_000],
  ["h", 3_600_000],
]);

const term = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|ms|s|m|h)/gy;

/** The milliseconds in a duration such as `1m30s`, or `undefined` where it is not one. */
export function parseDuration(text: string): number | undefined {
  const unsigned = text.replace(/^[+-]/, "");
  if (unsigned === "0") return 0;
  let milliseconds = 0;
  let length = 0;
  for (const [whole, amount, unit = ""] of unsigned.matchAll(term)) {
    milliseconds += Number(amount) * (millisecondsPerUnit.get(unit) ?? 0);
    length += whole.length;
  }
  if (length === 0 || length < unsigned.length) return undefined;
  return text.startsWith("-") ? -milliseconds : milliseconds;
}
