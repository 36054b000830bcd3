import * as E from "fp-ts/lib/Either.js";
import type { IntOrString } from "../codec/scalars.js";
import { KubeError } from "../errors/kube-error.js";

/** Options of {@link scaleIntOrPercent}. */
export interface ScaleIntOrPercentOptions {
  /** What 100% stands for. */
  readonly total: number;
  /** A rollout rounds `maxSurge` up and `maxUnavailable` down. */
  readonly round: "up" | "down";
}

/**
 * The count that a field such as `maxSurge` means: an integer as it is, or a percentage of a total.
 *
 * @example
 * unwrap(scaleIntOrPercent("25%", { total: 10, round: "up" })); // 3
 */
export function scaleIntOrPercent(
  value: IntOrString,
  { total, round }: ScaleIntOrPercentOptions,
): E.Either<KubeError, number> {
  if (typeof value === "number") return E.right(value);
  if (!/^[-+]?\d{1,15}%$/.test(value)) {
    const message = `invalid value for IntOrString: ${JSON.stringify(value)} is not a percentage`;
    return E.left(new KubeError("Invalid", message));
  }
  const share = (Number(value.slice(0, -1)) * total) / 100;
  return E.right(round === "up" ? Math.ceil(share) : Math.floor(share));
}
