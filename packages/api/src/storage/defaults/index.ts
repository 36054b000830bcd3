import { fillVolumeSpecSources } from "../../core/defaults/storage.js";
import { type Defaulter, hasNone, type KindDefaults, onCopy } from "../../defaulting/on-copy.js";
import * as v1 from "../v1.gen.js";

export const defaultStorageClass: Defaulter<v1.StorageClass> = onCopy((storageClass) => {
  storageClass.reclaimPolicy ??= "Delete";
  storageClass.volumeBindingMode ??= "Immediate";
});

export const defaultCSIDriver: Defaulter<v1.CSIDriver> = onCopy((driver) => {
  driver.spec ??= {};
  const { spec } = driver;
  spec.attachRequired ??= true;
  spec.fsGroupPolicy ??= "ReadWriteOnceWithFSType";
  spec.podInfoOnMount ??= false;
  spec.requiresRepublish ??= false;
  spec.seLinuxMount ??= false;
  spec.storageCapacity ??= false;
  if (hasNone(spec.volumeLifecycleModes)) spec.volumeLifecycleModes = ["Persistent"];
});

export const defaultVolumeAttachment: Defaulter<v1.VolumeAttachment> = onCopy(({ spec }) => {
  if (spec.source.inlineVolumeSpec) fillVolumeSpecSources(spec.source.inlineVolumeSpec);
});

export const storageDefaults: readonly KindDefaults[] = [
  { codec: v1.CSIDriver, apply: defaultCSIDriver },
  { codec: v1.StorageClass, apply: defaultStorageClass },
  { codec: v1.VolumeAttachment, apply: defaultVolumeAttachment },
];
