import * as E from "fp-ts/lib/Either.js";
import { KubeError } from "../errors/kube-error.js";
import {
  binarySuffixes,
  decimalSuffixes,
  divideUp,
  nanosPerUnit,
  type ParsedQuantity,
  type QuantityFormat,
} from "./quantity.js";

const syntax = /^([+-]?)(\d*)(?:\.(\d*))?((?:[eEinumkKMGTP]+[-+]?|[-+])\d*)?$/;
const wrongSyntax =
  "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";
/** The most characters, and the largest exponent. */
const limit = 10_000;
const largestBinary = (2n ** 63n - 1n) * nanosPerUnit;

/** A power of two for `BinarySI`, and of ten otherwise. */
interface Scale {
  readonly format: QuantityFormat;
  readonly exponent: number;
}

/**
 * Reads a quantity exactly. Like the server, it rounds up to billionths and caps a binary one at
 * 2^63 - 1.
 *
 * @example
 * const limit = unwrap(parseQuantity("1.5Gi"));
 */
export function parseQuantity(
  input: string | number | bigint,
): E.Either<KubeError, ParsedQuantity> {
  const text = String(input);
  if (text.length > limit) return refuse(`a quantity may have at most ${limit} characters`);
  const match = text === "" ? null : syntax.exec(text);
  if (!match) return refuse(wrongSyntax);
  const [, sign, written = "", fraction = "", suffix = ""] = match;
  const scale = scaleOf(suffix);
  if (!scale) return refuse("unable to parse quantity's suffix");
  if (scale.exponent > limit) return refuse(`a quantity's exponent may be at most ${limit}`);
  const whole = written.replace(/^0+/, "") || "0";
  const isSmall = fitsInt64(whole, fraction, scale);
  if (written + fraction === "" && !isSmall) {
    return refuse("unable to parse numeric part of quantity");
  }

  const size = sizeInNanos(whole, fraction, scale);
  const nanos = sign === "-" ? -size : size;
  const isBinaryFraction = scale.format === "BinarySI" && size > 0n && size < nanosPerUnit;
  const format = isBinaryFraction ? "DecimalSI" : scale.format;
  return E.right(
    isSmall && looksCanonical(whole, fraction, scale) ? { nanos, format, text } : { nanos, format },
  );
}

function refuse(message: string): E.Either<KubeError, never> {
  return E.left(new KubeError("Parse", message));
}

function scaleOf(suffix: string): Scale | undefined {
  const decimal = decimalSuffixes.indexOf(suffix);
  if (decimal !== -1) return { format: "DecimalSI", exponent: decimal * 3 - 9 };
  const binary = binarySuffixes.indexOf(suffix);
  if (binary !== -1) return { format: "BinarySI", exponent: binary * 10 };
  if (!/^[eE][-+]?\d+$/.test(suffix)) return undefined;
  return { format: "DecimalExponent", exponent: Math.max(Number(suffix.slice(1)), -2 * limit) };
}

function sizeInNanos(whole: string, fraction: string, { format, exponent }: Scale): bigint {
  const isBinary = format === "BinarySI";
  const digits = BigInt(whole + fraction) << BigInt(isBinary ? exponent : 0);
  const power = (isBinary ? 0 : exponent) + 9 - fraction.length;
  const step = 10n ** BigInt(Math.abs(power));
  const size = power >= 0 ? digits * step : divideUp(digits, step);
  return isBinary && size > largestBinary ? largestBinary : size;
}

// The server keeps the text of a quantity that is short and passes a rough test for being
// canonical. Both tests show in stored objects, so these two make the same cuts.

function fitsInt64(whole: string, fraction: string, { format, exponent }: Scale): boolean {
  return format === "BinarySI"
    ? fraction === "" && whole.length + (exponent / 10) * 3 <= 14
    : whole.length + fraction.length <= 18 && exponent - fraction.length >= -9;
}

function looksCanonical(whole: string, fraction: string, { format, exponent }: Scale): boolean {
  if (format === "BinarySI") return Number(whole) % 8 !== 0;
  const isThousands = (exponent - fraction.length) % 3 === 0;
  return isThousands && whole !== "0" && !(whole + fraction).endsWith("000");
}
