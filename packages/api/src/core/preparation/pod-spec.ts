import type { PodSpec, PodTemplateSpec } from "../v1.gen.js";

/** Drops the fields whose feature gates are off by default. */
export function dropGatedFields(template: PodTemplateSpec | undefined): void {
  const spec = template?.spec;
  if (!spec) return;
  delete spec.hostnameOverride;
  const images = spec.volumes?.filter(({ image }) => image).map(({ name }) => name) ?? [];
  if (images.length > 0) dropVolumes(spec, images);
  for (const source of spec.volumes?.flatMap(({ projected }) => projected?.sources ?? []) ?? []) {
    delete source.clusterTrustBundle;
    delete source.podCertificate;
  }
  for (const container of [...(spec.initContainers ?? []), ...spec.containers]) {
    delete container.restartPolicyRules;
    const isSidecar = container.restartPolicy === "Always" && !spec.containers.includes(container);
    if (!isSidecar) delete container.restartPolicy;
    for (const { valueFrom } of container.env ?? []) delete valueFrom?.fileKeyRef;
    if (container.lifecycle?.stopSignal === undefined) continue;
    delete container.lifecycle.stopSignal;
    if (Object.keys(container.lifecycle).length === 0) delete container.lifecycle;
  }
}

function dropVolumes(spec: PodSpec, names: readonly string[]): void {
  spec.volumes = spec.volumes?.filter(({ image }) => !image);
  if (spec.volumes?.length === 0) delete spec.volumes;
  for (const container of [...(spec.initContainers ?? []), ...spec.containers]) {
    container.volumeMounts = container.volumeMounts?.filter(({ name }) => !names.includes(name));
    if (!container.volumeMounts?.length) delete container.volumeMounts;
  }
}
