import {
  isInvalid,
  type JsonObject,
  type JsonValue,
  type KubeError,
  toJson,
  type Unstructured,
} from "@kubets/apimachinery";
import { formatGroupResource, getPath, isJsonObject } from "@kubets/apimachinery/internal";
import { isSecret } from "@kubets/cli-runtime/internal";
import * as E from "fp-ts/lib/Either.js";
import type { Job } from "./job.js";
import { lastApplied } from "./last-applied/annotation.js";

/**
 * Apply removes only what it set. When a switch from one member of a union to another is refused
 * because the old member stays, this adds which member that is, who owns it and how to clear it.
 */
export function explainLeftOvers(job: Job, live: Unstructured, error: KubeError): KubeError {
  if (!isInvalid(error) || isSecret(live)) return error;
  const original = job.settings.serverSide
    ? {}
    : E.getOrElse((): JsonObject => ({}))(lastApplied(live));
  const stays = (path: string[]): boolean =>
    getPath(live, ...path) !== undefined &&
    [job.info.object, original].every((manifest) => getPath(manifest, ...path) === undefined);

  const advice = error.fieldErrors.flatMap(({ field, message }) => {
    const path = field === "" || field === "<nil>" ? [] : field.split(".");
    if (path.length > 1 && stays(path))
      return [describe(job, live, path.slice(0, -1), path.slice(-1))];
    const parent = getPath(live, ...path);
    if (path.length === 0 || !isJsonObject(parent) || message.includes("immutable")) return [];
    const leftOver = Object.keys(parent).filter((key) => stays([...path, key]));
    const named = leftOver.filter((key) => message.split(/[^\w-]+/).includes(key));
    const members = named.length > 0 ? named : leftOver;
    return members.length > 0 ? [describe(job, live, path, members)] : [];
  });
  if (advice.length === 0) return error;
  return error.with({ message: [error.message, ...new Set(advice)].join("\n") });
}

function describe({ info }: Job, live: Unstructured, parent: string[], members: string[]): string {
  const lines = members.map((member) => {
    const path = [...parent, member];
    const owners = (live.metadata?.managedFields ?? [])
      .filter(({ fieldsV1 }) => getPath(fieldsV1, ...path.map((key) => `f:${key}`)))
      .map(({ manager }) => JSON.stringify(manager));
    const owner = owners.length > 0 ? `its owner is ${owners.join(" and ")}` : "the server set it";
    return `${path.join(".")} is not in the manifest, but stays in the object: ${owner}.`;
  });
  const wanted = getPath(info.object, ...parent);
  const cleared = Object.fromEntries(members.map((member) => [member, null]));
  const patch = parent.reduceRight<JsonValue>((inner, key) => ({ [key]: inner }), {
    ...(isJsonObject(wanted) && wanted),
    ...cleared,
  });
  const target = [
    formatGroupResource(info.mapping),
    info.name,
    ...(info.namespace ? ["-n", info.namespace] : []),
  ];
  const command = ["kubets", "patch", ...target, "--type=merge", "-p", toJson(patch)];
  return [
    ...lines,
    "To clear it, run this once and apply again:",
    `  ${command.map(quoted).join(" ")}`,
  ].join("\n");
}

function quoted(word: string): string {
  return /^[\w.=:/-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
