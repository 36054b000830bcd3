import * as E from "fp-ts/lib/Either.js";
import { flow } from "fp-ts/lib/function.js";
import { hasNone } from "../../defaulting/on-copy.js";
import type { Conversion } from "../../installing/group.js";
import type * as v1 from "../v1.gen.js";
import type * as v1beta1 from "../v1beta1.gen.js";

const zoneLabel = "topology.kubernetes.io/zone";
const hostLabel = "kubernetes.io/hostname";

export const endpointSlice: Conversion<v1beta1.EndpointSlice, v1.EndpointSlice> = {
  toHub: flow((slice) => ({ ...slice, endpoints: slice.endpoints?.map(splitTopology) }), E.right),
  fromHub: flow((slice) => ({ ...slice, endpoints: slice.endpoints?.map(joinTopology) }), E.right),
};

function splitTopology({ topology = {}, ...endpoint }: v1beta1.Endpoint): v1.Endpoint {
  const others = Object.entries(topology).filter(
    ([label, value]) =>
      label !== zoneLabel && !(label === hostLabel && value === endpoint.nodeName),
  );
  const deprecatedTopology = others.length > 0 ? Object.fromEntries(others) : undefined;
  return { ...endpoint, deprecatedTopology, zone: topology[zoneLabel] };
}

function joinTopology({ deprecatedTopology, zone, ...endpoint }: v1.Endpoint): v1beta1.Endpoint {
  const topology = {
    ...(endpoint.nodeName !== undefined && { [hostLabel]: endpoint.nodeName }),
    ...deprecatedTopology,
    ...(zone !== undefined && { [zoneLabel]: zone }),
  };
  return hasNone(topology) ? endpoint : { ...endpoint, topology };
}
