import { type Defaulter, type KindDefaults, onCopy } from "../../defaulting/on-copy.js";
import * as v1 from "../v1.gen.js";

export const defaultPriorityClass: Defaulter<v1.PriorityClass> = onCopy((priorityClass) => {
  priorityClass.preemptionPolicy ??= "PreemptLowerPriority";
});

export const schedulingDefaults: readonly KindDefaults[] = [
  { codec: v1.PriorityClass, apply: defaultPriorityClass },
];
