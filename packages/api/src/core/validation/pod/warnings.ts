import { nanosPerUnit } from "@kubets/apimachinery/internal";
import { nanosOf } from "../../../amounts/amount.js";
import { unseen } from "../../../checks/combinators.js";
import type { Field } from "../../../checks/field.js";
import type { Container, PodTemplateSpec, Volume } from "../../v1.gen.js";
import { allContainers } from "./all-containers.js";

/** The minor releases in which a source was deprecated, and in which it stopped working. */
const retiredSources: readonly [source: keyof Volume, deprecated: number, removed: number][] = [
  ["photonPersistentDisk", 11, 16],
  ["scaleIO", 16, 22],
  ["flocker", 22, 25],
  ["storageos", 22, 25],
  ["quobyte", 22, 25],
  ["glusterfs", 25, 26],
  ["cephfs", 28, 31],
  ["rbd", 28, 31],
];

const replacedLabels: ReadonlyMap<string, string> = new Map([
  ["beta.kubernetes.io/arch", 'v1.14; use "kubernetes.io/arch"'],
  ["beta.kubernetes.io/os", 'v1.14; use "kubernetes.io/os"'],
  ["beta.kubernetes.io/instance-type", 'v1.17; use "node.kubernetes.io/instance-type"'],
  ["failure-domain.beta.kubernetes.io/region", 'v1.17; use "topology.kubernetes.io/region"'],
  ["failure-domain.beta.kubernetes.io/zone", 'v1.17; use "topology.kubernetes.io/zone"'],
]);

export function warnAboutWorkload(field: Field<{ spec?: { template?: PodTemplateSpec } }>): void {
  warnAboutPods(field.at("spec").at("template"));
}

export function warnAboutPods(template: Field<PodTemplateSpec>): void {
  const spec = template.at("spec");
  for (const [label, field] of spec.at("nodeSelector").entries()) {
    const successor = replacedLabels.get(label);
    if (successor) field.warn(`deprecated since ${successor} instead`);
  }
  for (const volume of spec.at("volumes").items()) {
    if (volume.value?.gitRepo) {
      volume.at("gitRepo").warn("deprecated in v1.11, and disabled by default in v1.33+");
    }
    for (const [source, deprecated, removed] of retiredSources) {
      if (!volume.value?.[source]) continue;
      volume
        .child(source === "storageos" ? "storageOS" : source)
        .warn(`deprecated in v1.${deprecated}, non-functional in v1.${removed}+`);
    }
  }
  allContainers(spec).forEach(warnAboutContainer);
}

function warnAboutContainer(container: Field<Container>): void {
  for (const side of ["limits", "requests"] as const) {
    for (const [name, amount] of container.at("resources").at(side).entries()) {
      const isBytes = name === "memory" || name === "ephemeral-storage";
      if (!isBytes || nanosOf(amount.value) % nanosPerUnit === 0n) continue;
      amount.warn(`fractional byte value "${amount.value}" is invalid, must be an integer`);
    }
  }
  const { env = [] } = container.value ?? {};
  const unique = unseen<string>((field) => {
    const name = field.value ?? "";
    // A variable may be defined again in order to build on its earlier value.
    if (env.some(({ value }) => value?.includes(`$(${name})`))) return;
    field.warn(
      `hides previous definition of ${JSON.stringify(name)}, which may be dropped when using apply`,
    );
  });
  for (const variable of container.at("env").items()) unique(variable.with(variable.value?.name));
}
