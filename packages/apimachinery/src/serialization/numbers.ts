const int64Limit = 2n ** 63n;

/** An integer as Kubernetes holds it: exact within int64, a float beyond. */
export function fromInteger(value: bigint): number | bigint {
  const approximate = Number(value);
  const needsBigint =
    !Number.isSafeInteger(approximate) && value >= -int64Limit && value < int64Limit;
  return needsBigint ? value : approximate;
}

/** A float in Go's `%g` form with the fewest digits: `1.5`, `1e+10`, `2.5e-07`. */
export function formatGoFloat(value: number): string {
  const [digits = "", exponentText = ""] = value.toExponential().split("e");
  const exponent = Number(exponentText);
  if (exponent >= -4 && exponent < 6) return String(value);
  return `${digits}e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}
