import { nanosOf } from "../../../amounts/amount.js";
import { rule } from "../../../checks/combinators.js";
import type { Check } from "../../../checks/field.js";
import { qualifiedName } from "../../../checks/names.js";
import type { ObjectFieldSelector, ResourceFieldSelector } from "../../v1.gen.js";

const identity = ["metadata.name", "metadata.namespace", "metadata.uid"];
const maps = ["metadata.annotations", "metadata.labels"];
const inEnvironment = [
  ...identity,
  "spec.nodeName",
  "spec.serviceAccountName",
  "status.hostIP",
  "status.hostIPs",
  "status.podIP",
  "status.podIPs",
];
const known = [
  ...inEnvironment,
  ...maps,
  "spec.restartPolicy",
  "spec.schedulerName",
  "status.phase",
];

function fieldRef(supported: readonly string[]): Check<ObjectFieldSelector> {
  return rule(({ apiVersion, fieldPath }, field) => {
    const path = field.at("fieldPath");
    const unconvertible = (why: string): void => path.invalid(`error converting fieldPath: ${why}`);
    const [, map, key] = /^(.+?)\['(.*)'\]$/s.exec(fieldPath) ?? [];
    const label = fieldPath === "spec.host" ? "spec.nodeName" : fieldPath;
    if (!fieldPath) path.required();
    else if (apiVersion !== "v1") unconvertible(`unsupported pod version: ${apiVersion}`);
    else if (map === "metadata.labels") qualifiedName(field.with(key));
    else if (map === "metadata.annotations") qualifiedName(field.with(key?.toLowerCase()));
    else if (map) unconvertible(`field label does not support subscript: ${fieldPath}`);
    else if (!known.includes(label)) unconvertible(`field label not supported: ${fieldPath}`);
    else if (!supported.includes(label)) path.with(label).unsupported(supported);
  });
}

export const envFieldRef: Check<ObjectFieldSelector> = fieldRef(inEnvironment);
export const volumeFieldRef: Check<ObjectFieldSelector> = fieldRef([...maps, ...identity]);

const resources = ["limits", "requests"].flatMap((side) =>
  ["cpu", "ephemeral-storage", "memory"].map((name) => `${side}.${name}`),
);
const byteDivisors = "1, 1k, 1M, 1G, 1T, 1P, 1E, 1Ki, 1Mi, 1Gi, 1Ti, 1Pi, 1Ei";

export const resourceFieldRef: Check<ResourceFieldSelector> = rule(
  ({ resource, divisor }, field) => {
    const [, name] =
      /^(?:limits|requests)\.(cpu$|memory$|ephemeral-storage$|hugepages(?=-))/.exec(resource) ?? [];
    if (!resource) field.at("resource").required();
    else if (!name) field.at("resource").unsupported(resources);
    const divisors = name === "cpu" ? "1m and 1" : byteDivisors;
    if (!name || nanosOf(divisor) === 0n) return;
    if (divisors.split(/, | and /).includes(String(divisor))) return;
    const noun = name === "ephemeral-storage" ? "local ephemeral storage" : name;
    field
      .child("divisor", resource)
      .invalid(`only divisor's values ${divisors} are supported with the ${noun} resource`);
  },
);
