import { each, fields, frozen, required, unseen } from "../../checks/combinators.js";
import type { Field } from "../../checks/field.js";
import { cidr, parseNetwork } from "../../checks/ip.js";
import { labelValue, qualifiedName } from "../../checks/names.js";
import type { Node } from "../v1.gen.js";
import { taintEffect } from "./pod/scheduling.js";
import { checkAmount } from "./resources.js";

export function validateNode(node: Field<Node>): void {
  const spec = node.at("spec");
  // The server reports taints under the metadata.
  const taints = node.at("metadata").child("taints", spec.value?.taints);
  const unique = unseen<string>((taint) => taint.with(taints.value).duplicate());
  for (const taint of taints.items()) {
    taint.check(fields({ key: qualifiedName, value: labelValue, effect: required(taintEffect) }));
    unique(taint.with(`${taint.value?.key}:${taint.value?.effect}`));
  }
  for (const key of ["capacity", "allocatable"] as const) {
    const list = node.at("status").at(key);
    for (const [name, amount] of Object.entries(list.value ?? {}))
      checkAmount(name, list.child(name, amount));
  }
  const ranges = spec.at("podCIDRs");
  const families = ranges.value?.map((range) => parseNetwork(range)?.family) ?? [];
  if (ranges.passes(each(cidr)) && new Set(families).size < families.length) {
    ranges.invalid("may specify no more than one CIDR for each IP family");
  }
}

export function validateNodeUpdate(node: Field<Node>, { spec: old }: Node): void {
  for (const [key, noun] of [
    ["podCIDRs", "podCIDR"],
    ["providerID", "providerID"],
  ] as const) {
    if (!old?.[key]) continue;
    const detail = `node updates may not change ${noun} except from "" to valid`;
    node.at("spec").at(key).check(frozen(old[key], detail));
  }
}
