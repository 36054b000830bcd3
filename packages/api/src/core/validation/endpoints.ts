import { all, each, fields, must, required, rule } from "../../checks/combinators.js";
import type { Check } from "../../checks/field.js";
import { parseAddress, routableAddress } from "../../checks/ip.js";
import { dnsLabel, dnsSubdomain, portNumber, qualifiedName } from "../../checks/names.js";
import type { EndpointAddress, EndpointSubset } from "../v1.gen.js";
import { protocol } from "./pod/containers.js";

const addresses: Check<EndpointAddress[]> = each(
  fields({
    ip: all(
      must((ip) => parseAddress(ip) !== undefined, "must be a valid IP address"),
      routableAddress,
    ),
    hostname: dnsLabel,
    nodeName: dnsSubdomain,
  }),
);

export const endpointSubset: Check<EndpointSubset> = rule((subset, field) => {
  if (!subset.addresses && !subset.notReadyAddresses) {
    field.required("must specify `addresses` or `notReadyAddresses`");
  }
  const name: Check<string> = (subset.ports?.length ?? 0) > 1 ? required(dnsLabel) : dnsLabel;
  field.check(
    fields({
      addresses,
      notReadyAddresses: addresses,
      ports: each(fields({ name, port: portNumber, protocol, appProtocol: qualifiedName })),
    }),
  );
});
