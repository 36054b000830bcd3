import type { Field } from "../../checks/field.js";
import type { Container, PodTemplateSpec } from "../v1.gen.js";
import { appArmorPrefix, podSeccomp, seccompPrefix } from "../validation/pod/annotations.js";

const deadSince = (minor: number, field: string): string =>
  `non-functional in v1.${minor}+; use the "${field}" field instead`;

const retired: readonly [annotation: string, advice: string][] = [
  ["scheduler.alpha.kubernetes.io/critical-pod", deadSince(16, "priorityClassName")],
  ["security.alpha.kubernetes.io/sysctls", deadSince(11, "sysctls")],
  ["security.alpha.kubernetes.io/unsafe-sysctls", deadSince(11, "sysctls")],
];

/** Warns of annotations that fields have replaced. A profile may be given as both. */
export function warnAboutPodAnnotations(
  template: Field<PodTemplateSpec>,
  containers: readonly Field<Container>[],
): void {
  const annotations = template.value?.metadata?.annotations;
  if (!annotations) return;
  const warn = (key: string, advice: string): void => {
    if (key in annotations) template.child("metadata.annotations").subscript(key).warn(advice);
  };
  for (const [key, advice] of retired) warn(key, advice);

  const ofPod = template.value?.spec?.securityContext;
  const seccomp = deadSince(27, "seccompProfile");
  const appArmor = 'deprecated since v1.30; use the "appArmorProfile" field instead';
  if (!ofPod?.seccompProfile) warn(podSeccomp, seccomp);
  for (const { value } of containers) {
    const own = value?.securityContext;
    if (!own?.seccompProfile) warn(seccompPrefix + value?.name, seccomp);
    if (!(own?.appArmorProfile ?? ofPod?.appArmorProfile)) {
      warn(appArmorPrefix + value?.name, appArmor);
    }
  }
}
