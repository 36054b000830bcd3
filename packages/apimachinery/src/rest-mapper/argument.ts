import * as E from "fp-ts/lib/Either.js";
import { KubeError } from "../errors/kube-error.js";
import { formatGroupResource } from "../group-version/group-version.js";
import type { RESTMapping } from "./mapping.js";

/** One way to read `name[.version][.group]`. An empty part fits anything. */
interface Reading {
  readonly name: string;
  readonly version: string;
  readonly group: string;
}

/** Resolves a resource or kind as a user types it. `mappings` is in order of priority. */
export function findByArgument(
  mappings: readonly RESTMapping[],
  argument: string,
  onWarning: ((message: string) => void) | undefined,
): E.Either<KubeError, RESTMapping> {
  const readings = readingsOf(argument);
  for (const reading of readings) {
    const found = findResource(mappings, expandShortName(mappings, reading, onWarning));
    if (found) return E.right(found);
  }
  for (const { name, version, group } of readings) {
    const found = mappings.find(
      (each) => each.kind === name && each.group === group && fits(version, each.version),
    );
    if (found) return E.right(found);
  }
  const name = JSON.stringify(argument.split(".")[0]);
  return E.left(new KubeError("NoMatch", `the server doesn't have a resource type ${name}`));
}

/** `a.b.c` is resource `a` in version `b` of group `c`, or else in group `b.c`. */
function readingsOf(argument: string): Reading[] {
  const [name = "", ...rest] = argument.split(".");
  const [version = "", ...group] = rest;
  const versionless = { name, version: "", group: rest.join(".") };
  return group.length > 0
    ? [{ name, version, group: group.join(".") }, versionless]
    : [versionless];
}

function fits(wanted: string, actual: string): boolean {
  return wanted === "" || wanted === actual;
}

function isNamed(mapping: RESTMapping, name: string): boolean {
  return mapping.resource === name || mapping.singular === name;
}

/** A group may be cut short, as in `storageclass.storage`, unless a version is given too. */
function findResource(
  mappings: readonly RESTMapping[],
  { name, version, group }: Reading,
): RESTMapping | undefined {
  const lower = name.toLowerCase();
  const named = mappings.filter(
    (each) =>
      (isNamed(each, lower) || each.kind.toLowerCase() === lower) && fits(version, each.version),
  );
  return (
    named.find((each) => fits(group, each.group)) ??
    named.find((each) => version === "" && each.group.startsWith(group))
  );
}

/** A full name wins over another resource's short name. */
function expandShortName(
  mappings: readonly RESTMapping[],
  reading: Reading,
  onWarning: ((message: string) => void) | undefined,
): Reading {
  const { name, group } = reading;
  if (mappings.some((each) => fits(group, each.group) && isNamed(each, name))) return reading;
  const owners = mappings.filter((each) => each.shortNames.includes(name));
  const inGroup = owners.filter((each) => fits(group, each.group));
  const [, ...shadowed] = new Set(inGroup.map(formatGroupResource));
  for (const other of shadowed) {
    onWarning?.(
      `short name ${JSON.stringify(name)} could also match lower priority resource ${other}`,
    );
  }
  const owner = inGroup[0] ?? owners.find((each) => each.group.startsWith(group));
  return owner ? { ...reading, name: owner.resource, group: owner.group } : reading;
}
