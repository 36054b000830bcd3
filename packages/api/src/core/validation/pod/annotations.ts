import { parseJson } from "@kubets/apimachinery";
import { rule } from "../../../checks/combinators.js";
import type { Check, Field } from "../../../checks/field.js";
import type { PodSpec, SeccompProfile } from "../../v1.gen.js";
import { descendingPath } from "../paths.js";

export const mirrorAnnotation = "kubernetes.io/config.mirror";
export const appArmorPrefix = "container.apparmor.security.beta.kubernetes.io/";
const deletionCost = "controller.kubernetes.io/pod-deletion-cost";
const legacyTolerations = "scheduler.alpha.kubernetes.io/tolerations";
export const podSeccomp = "seccomp.security.alpha.kubernetes.io/pod";
export const seccompPrefix = "container.seccomp.security.alpha.kubernetes.io/";

/** The profile that an AppArmor or seccomp annotation stands for, if it is well-formed. */
export function profileOf(annotation: string): SeccompProfile | undefined {
  if (annotation === "runtime/default") return { type: "RuntimeDefault" };
  if (annotation === "unconfined") return { type: "Unconfined" };
  const [, localhostProfile] = /^localhost\/(.*)/s.exec(annotation) ?? [];
  return localhostProfile === undefined ? undefined : { type: "Localhost", localhostProfile };
}

/** The annotations that the server itself reads on a pod. */
export function podAnnotations(spec: PodSpec): Check<Record<string, string>> {
  const names = [...(spec.initContainers ?? []), ...spec.containers].map(({ name }) => name);
  return rule((_, map) => {
    for (const [key, field] of map.entries()) {
      const value = field.value ?? "";
      if (key === mirrorAnnotation && !spec.nodeName) {
        field.invalid("must set spec.nodeName if mirror pod annotation is set");
      } else if (key === deletionCost && !isInt32(value)) {
        field.invalid("must be a 32bit integer");
      } else if (key === legacyTolerations && value !== "" && !isJsonList(value)) {
        map.with(key).invalid("must be a JSON list of tolerations");
      } else if (key === podSeccomp || key.startsWith(seccompPrefix)) {
        checkSeccomp(map.child(key, value));
      } else if (key.startsWith(appArmorPrefix)) {
        const container = key.slice(appArmorPrefix.length);
        if (!names.includes(container)) field.with(container).invalid("container not found");
        if (value !== "" && !profileOf(value)) {
          field.invalid(`invalid AppArmor profile name: ${JSON.stringify(value)}`);
        }
      }
    }
  });
}

function isJsonList(text: string): boolean {
  const parsed = parseJson(text);
  return parsed._tag === "Right" && (parsed.right === null || Array.isArray(parsed.right));
}

function isInt32(text: string): boolean {
  return /^(0|-\d+|[1-9]\d*)$/.test(text) && (Number(text) | 0) === Number(text);
}

function checkSeccomp(field: Field<string>): void {
  const profile = profileOf(field.value ?? "");
  if (profile) descendingPath(field.with(profile.localhostProfile));
  else if (field.value !== "docker/default") field.invalid("must be a valid seccomp profile");
}

/** Where a profile is given both as a field and as an annotation, the two have to agree. */
export function checkProfilesAgree(
  annotations: Readonly<Record<string, string>> | undefined,
  spec: Field<PodSpec>,
): void {
  if (!annotations) return;
  const compare = (
    noun: string,
    annotation: string | undefined,
    field: Field<SeccompProfile>,
  ): void => {
    if (annotation === undefined || !field.value) return;
    const stated = profileOf(annotation === "docker/default" ? "runtime/default" : annotation);
    if (stated?.type !== field.value.type) {
      field.at("type").forbidden(`${noun} type in annotation and field must match`);
    } else if (stated.localhostProfile !== field.value.localhostProfile) {
      field.at("localhostProfile").forbidden(`${noun} profile in annotation and field must match`);
    }
  };
  const ofPod = spec.at("securityContext");
  compare("seccomp", annotations[podSeccomp], ofPod.at("seccompProfile"));
  for (const container of [
    ...spec.at("initContainers").items(),
    ...spec.at("containers").items(),
  ]) {
    const name = container.value?.name;
    const context = container.at("securityContext");
    compare("seccomp", annotations[seccompPrefix + name], context.at("seccompProfile"));
    if (spec.value?.os?.name === "windows") continue;
    const own = context.at("appArmorProfile");
    const effective = own.with(own.value ?? ofPod.value?.appArmorProfile);
    compare("apparmor", annotations[appArmorPrefix + name], effective);
  }
}
