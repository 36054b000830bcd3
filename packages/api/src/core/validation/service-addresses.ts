import { each, oneOf, unseen } from "../../checks/combinators.js";
import type { Field } from "../../checks/field.js";
import { ipAddress, parseAddress } from "../../checks/ip.js";
import type { ServiceSpec } from "../v1.gen.js";

/** What holds on any cluster. Its own ranges and families may rule out more. */
export function checkClusterIPs(field: Field<ServiceSpec>, spec: ServiceSpec): void {
  const { clusterIP, clusterIPs = [], ipFamilies = [], ipFamilyPolicy } = spec;
  const addresses = field.at("clusterIPs");
  const policy = field.at("ipFamilyPolicy");
  if (!clusterIP && clusterIPs.length > 0) {
    addresses.invalid("must be empty when `clusterIP` is not specified");
  } else if (clusterIP !== clusterIPs[0]) {
    addresses.invalid("first value must match `clusterIP`");
  }
  field.at("ipFamilies").check(each(oneOf("IPv4", "IPv6"), unseen()));
  policy.check(oneOf("PreferDualStack", "RequireDualStack", "SingleStack"));
  if (clusterIPs[0] === "None" && clusterIPs.length > 1) {
    addresses.invalid("'None' must be the first and only value");
  }
  for (const address of addresses.items().slice(clusterIPs[0] === "None" ? 1 : 0))
    ipAddress(address);
  if (clusterIPs.length > 2) addresses.invalid("may only hold up to 2 values");

  const families = clusterIPs.map((address) => parseAddress(address)?.family);
  if (families.includes(undefined) && clusterIPs.join() !== "None") return;
  if (families.length > 1 && new Set(families).size === 1) {
    addresses.invalid("may specify no more than one IP for each IP family");
  }
  for (const [index, address] of addresses.items().entries()) {
    const [actual, expected] = [families[index], ipFamilies[index]];
    if (!actual || actual === expected || (expected !== "IPv4" && expected !== "IPv6")) continue;
    address.invalid(`expected an ${expected} value as indicated by \`ipFamilies[${index}]\``);
  }
  if (ipFamilyPolicy !== "SingleStack" || Math.max(clusterIPs.length, ipFamilies.length) !== 2)
    return;
  const several = clusterIPs.length === 2 ? "cluster IPs" : "IP families";
  policy.invalid(
    `must be 'RequireDualStack' or 'PreferDualStack' when multiple ${several} are specified`,
  );
}

/** A second address or family may come and go, but the first is fixed. */
export function checkClusterIPsUpdate(
  field: Field<ServiceSpec>,
  spec: ServiceSpec,
  old: ServiceSpec,
): void {
  if (spec.type === "ExternalName" || old.type === "ExternalName") return;
  // A value that is no address or family has its own error.
  if (!field.passes(() => checkClusterIPs(field, spec))) return;
  // An old object that no server has stored has no address, but would have been given one.
  if (!old.clusterIP && spec.clusterIP === "None") {
    field.at("clusterIPs").subscript(0, spec.clusterIPs).invalid("may not change once set");
  }
  const headless = [spec, old].filter(({ clusterIP }) => clusterIP === "None").length;
  const lists = [
    { key: "clusterIPs", noun: "cluster IP", isFixed: headless < 2 },
    { key: "ipFamilies", noun: "IP family", isFixed: headless === 0 },
  ] as const;
  for (const { key, noun, isFixed } of lists) {
    const [now = [], before = []] = [spec[key], old[key]];
    for (const [index, value] of now.slice(0, isFixed ? before.length : 0).entries()) {
      if (value !== before[index])
        field.at(key).subscript(index, now).invalid("may not change once set");
    }
    if (now.length === 1 && before.length > 1 && spec.ipFamilyPolicy !== "SingleStack") {
      field.at("ipFamilyPolicy").invalid(`must be 'SingleStack' to release the secondary ${noun}`);
    }
  }
}
