import { frozen, unchanged } from "../../checks/combinators.js";
import type { Field } from "../../checks/field.js";
import { preemptionPolicy } from "../../core/validation/pod/pod-spec.js";
import type { PriorityClass } from "../v1.gen.js";

const systemClasses: ReadonlyMap<string, number> = new Map([
  ["system-cluster-critical", 2_000_000_000],
  ["system-node-critical", 2_000_001_000],
]);

export function validatePriorityClass(
  field: Field<PriorityClass>,
  old: PriorityClass | undefined,
): void {
  if (old) {
    field.at("value").check(frozen(old.value, "may not be changed in an update."));
    field.at("preemptionPolicy").check(unchanged(old.preemptionPolicy));
    return;
  }
  const { metadata, value = 0, globalDefault } = field.value ?? {};
  const name = metadata?.name ?? "";
  if (name.startsWith("system-")) {
    const fault = systemClassFault(name, value, globalDefault);
    const reserved = "priority class names with 'system-' prefix are reserved for system use only.";
    if (fault) field.child("metadata.name").forbidden(`${reserved} error: ${fault}`);
  } else if (value > 1_000_000_000) {
    field.at("value").forbidden("maximum allowed value of a user defined priority is 1000000000");
  }
  preemptionPolicy(field.at("preemptionPolicy"));
}

function systemClassFault(name: string, value: number, isDefault = false): string | undefined {
  const expected = systemClasses.get(name);
  if (expected === undefined) return `${name} is not a known system priority class`;
  if (value !== expected) return `value of ${name} PriorityClass must be ${expected}`;
  return isDefault ? `globalDefault of ${name} PriorityClass must be false` : undefined;
}
