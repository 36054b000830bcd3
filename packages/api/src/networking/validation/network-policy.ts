import { each, fields, oneOf, required, rule } from "../../checks/combinators.js";
import type { Check } from "../../checks/field.js";
import { cidr, contains, parseNetwork } from "../../checks/ip.js";
import { labelSelector } from "../../checks/labels.js";
import { portNumber, portNumberOrName } from "../../checks/names.js";
import type * as v1 from "../v1.gen.js";

const port: Check<v1.NetworkPolicyPort> = fields(
  { protocol: oneOf("TCP", "UDP", "SCTP"), port: portNumberOrName },
  rule(({ port, endPort }, field) => {
    const end = field.at("endPort");
    if (endPort === undefined) return;
    if (port === undefined) return end.invalid("may not be specified when `port` is not specified");
    if (typeof port === "string")
      return end.invalid("may not be specified when `port` is non-numeric");
    if (endPort < port) end.with(port).invalid("must be greater than or equal to `port`");
    portNumber(end);
  }),
);

const ipBlock: Check<v1.IPBlock> = rule((block, field) => {
  field.at("cidr").check(required(cidr));
  const network = parseNetwork(block.cidr);
  if (!network) return;
  for (const exception of field.at("except").items()) {
    const part = parseNetwork(exception.value ?? "");
    if (!part) cidr(exception);
    else if (!contains(network, part) || part.prefixLength <= network.prefixLength) {
      exception.invalid("must be a strict subset of `cidr`");
    }
  }
});

const peer: Check<v1.NetworkPolicyPeer> = fields(
  { podSelector: labelSelector, namespaceSelector: labelSelector, ipBlock },
  rule(({ podSelector, namespaceSelector, ipBlock }, field) => {
    const hasSelector = podSelector || namespaceSelector;
    if (!hasSelector && !ipBlock) field.required("must specify a peer");
    if (hasSelector && ipBlock) field.forbidden("may not specify both ipBlock and another peer");
  }),
);

export const networkPolicySpec: Check<v1.NetworkPolicySpec> = fields({
  podSelector: labelSelector,
  ingress: each(fields({ ports: each(port), from: each(peer) })),
  egress: each(fields({ ports: each(port), to: each(peer) })),
  policyTypes: rule((types, field) => {
    if (types.length > 2) field.invalid("may not specify more than two policyTypes");
    else field.check(each(oneOf("Ingress", "Egress")));
  }),
});
