import { parsesInput } from "../cost/rules.js";
import { nullableType } from "../types/type.js";
import { fitsUint, order } from "../values/numbers.js";
import { quoteForMessage } from "../values/text.js";
import { Boxed, fail, succeeds, type Value } from "../values/value.js";
import { comparisonMethods } from "./comparable.js";
import { bool, func, instancesOf, int, method, type Overload, string } from "./overload.js";

type Identifier = bigint | string;

class Version extends Boxed {
  readonly typeName = "kubernetes.Semver";

  constructor(
    readonly release: readonly bigint[],
    readonly prerelease: readonly Identifier[],
  ) {
    super();
  }

  equals(other: Value): boolean {
    return other instanceof Version && compareVersions(this, other) === 0;
  }

  override toString(): string {
    return [this.release.join("."), this.prerelease.join(".")].filter(Boolean).join("-");
  }
}

const semver = instancesOf(nullableType("kubernetes.Semver"), Version);
const releaseParts = ["major", "minor", "patch"];

function compareVersions(left: Version, right: Version): number {
  return (
    compareIdentifiers(left.release, right.release) ||
    order(left.prerelease.length === 0, right.prerelease.length === 0) ||
    compareIdentifiers(left.prerelease, right.prerelease)
  );
}

/** Numbers come before words, and a list before any longer one that it starts. */
function compareIdentifiers(left: readonly Identifier[], right: readonly Identifier[]): number {
  const index = left.findIndex((identifier, at) => identifier !== right[at]);
  const [a, b] = [left[index], right[index]];
  if (a === undefined || b === undefined) return order(left.length, right.length);
  return order(typeof a, typeof b) || order(a, b);
}

/** The text before and after the first separator. */
function cut(text: string, separator: string): [string, string | undefined] {
  const index = text.indexOf(separator);
  return index < 0 ? [text, undefined] : [text.slice(0, index), text.slice(index + 1)];
}

function toNumber(digits: string, what: string): bigint {
  const quoted = quoteForMessage(digits);
  if (/^0./.test(digits)) fail(`${what} must not contain leading zeroes ${quoted}`);
  if (digits === "") fail(`strconv.ParseUint: parsing "": invalid syntax`);
  const fits = digits.length <= 20 && fitsUint(BigInt(digits));
  return fits ? BigInt(digits) : fail(`strconv.ParseUint: parsing ${quoted}: value out of range`);
}

function checkCharacters(text: string, invalid: RegExp, what: string): void {
  if (invalid.test(text)) fail(`Invalid character(s) found in ${what} ${quoteForMessage(text)}`);
}

function parseVersion(text: string): Version {
  if (text === "") fail("Version string empty");
  const [major = "", minor = "", ...rest] = text.split(".");
  if (rest.length === 0) fail("No Major.Minor.Patch elements found");
  const [beforeBuild, build] = cut(rest.join("."), "+");
  const [patch, prerelease] = cut(beforeBuild, "-");
  const release = [major, minor, patch].map((digits, index) => {
    const what = `${releaseParts[index]} number`;
    checkCharacters(digits, /\D/, what);
    return toNumber(digits, what.charAt(0).toUpperCase() + what.slice(1));
  });
  const identifiers = (prerelease?.split(".") ?? []).map((identifier) => {
    if (identifier === "") fail("Prerelease is empty");
    checkCharacters(identifier, /[^A-Za-z\d-]/, "prerelease");
    return /\D/.test(identifier) ? identifier : toNumber(identifier, "Numeric PreRelease version");
  });
  for (const part of build?.split(".") ?? []) {
    if (part === "") fail("Build meta data is empty");
    checkCharacters(part, /[^A-Za-z\d-]/, "build meta data");
  }
  return new Version(release, identifiers);
}

/** Drops a `v` and leading zeros, and fills in a missing minor or patch number. */
function normalised(text: string): string {
  const [major = "", ...others] = text.replace(/^v/, "").split(".");
  const given =
    others.length > 1
      ? [major, ...others.slice(0, 1), others.slice(1).join(".")]
      : [major, ...others];
  const parts = given.map((part) =>
    part.length > 1 ? part.replace(/^0*/, "").replace(/^(?!\d)/, "0") : part,
  );
  if (parts.length < 3 && /[+-]/.test(parts.at(-1) ?? "")) {
    fail("short version cannot contain PreRelease/Build meta data");
  }
  return [...parts, "0", "0"].slice(0, 3).join(".");
}

export function semverFunctions(): Overload[] {
  const toVersion = (text: string, lenient = false): Version =>
    parseVersion(lenient ? normalised(text) : text);
  const isVersion = (text: string, lenient = false): boolean =>
    succeeds(() => toVersion(text, lenient));
  return [
    func("semver", [string], semver, toVersion, parsesInput),
    func("semver", [string, bool], semver, toVersion, parsesInput),
    func("isSemver", [string], bool, isVersion, parsesInput),
    func("isSemver", [string, bool], bool, isVersion, parsesInput),
    ...releaseParts.map((name, index) =>
      method(name, [semver], int, ({ release }) => BigInt.asIntN(64, release[index] ?? 0n)),
    ),
    ...comparisonMethods(semver, compareVersions),
  ];
}
