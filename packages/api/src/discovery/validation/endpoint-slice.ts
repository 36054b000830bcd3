import {
  all,
  each,
  fields,
  maxItems,
  oneOf,
  required,
  requiredBecause,
  rule,
  unchanged,
  unlessZero,
  unseen,
} from "../../checks/combinators.js";
import type { Check, Field } from "../../checks/field.js";
import { parseAddress, routableAddress } from "../../checks/ip.js";
import {
  dnsLabel,
  dnsSubdomain,
  fullyQualifiedName,
  labelValue,
  qualifiedName,
} from "../../checks/names.js";
import { protocol } from "../../core/validation/pod/containers.js";
import type { EndpointSlice } from "../v1.gen.js";

function address(type: string | undefined): Check<string> {
  return rule((text, field) => {
    if (type === "FQDN") return field.with(text.replace(/\.$/, "")).check(fullyQualifiedName(2));
    if (type !== "IPv4" && type !== "IPv6") return;
    const family = parseAddress(text)?.family ?? type;
    if (family === type) routableAddress(field);
    else field.invalid(`must be an ${type} address`);
  });
}

function hints(name: Check<string>): Check<{ name: string }[]> {
  return (list) => list.check(maxItems(8), each(fields({ name: all(name, unseen()) })));
}

export function validateEndpointSlice(
  field: Field<EndpointSlice>,
  old: EndpointSlice | undefined,
): void {
  field.check(
    fields({
      addressType: required(oneOf("FQDN", "IPv4", "IPv6")),
      endpoints: all(
        maxItems(1000),
        each(
          fields({
            addresses: requiredBecause(
              "must contain at least 1 address",
              maxItems(100),
              each(address(field.value?.addressType)),
            ),
            nodeName: dnsSubdomain,
            hostname: dnsLabel,
            hints: fields({ forZones: hints(labelValue), forNodes: hints(dnsSubdomain) }),
          }),
        ),
      ),
      ports: each(
        fields({ name: all(unlessZero(dnsLabel), unseen()), protocol, appProtocol: qualifiedName }),
      ),
    }),
  );
  if (old) field.at("addressType").check(unchanged(old.addressType));
}
