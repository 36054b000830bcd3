import { define, type KindDefinitions, specOf } from "../rules/definition.js";
import * as defaults from "./defaults/index.js";
import type * as v1 from "./v1.gen.js";
import * as checks from "./validation/storage.js";

export const kinds: KindDefinitions = {
  CSIDriver: define<v1.CSIDriver>({
    defaults: defaults.defaultCSIDriver,
    generation: specOf,
    firstGeneration: 0,
    // Its feature gate is off by default.
    prepare: ({ spec }) => delete spec?.nodeAllocatableUpdatePeriodSeconds,
    validate: checks.validateCSIDriver,
  }),
  StorageClass: define<v1.StorageClass>({
    defaults: defaults.defaultStorageClass,
    validate: checks.storageClass,
    validateUpdate: checks.validateStorageClassUpdate,
  }),
  VolumeAttachment: define<v1.VolumeAttachment>({ defaults: defaults.defaultVolumeAttachment }),
  VolumeAttributesClass: define<v1.VolumeAttributesClass>({
    validate: checks.validateAttributesClass,
  }),
};
