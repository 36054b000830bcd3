import { define, type KindDefinitions } from "../rules/definition.js";
import { defaultEndpointSlice } from "./defaults/index.js";
import type { EndpointSlice } from "./v1.gen.js";
import { validateEndpointSlice } from "./validation/endpoint-slice.js";

export const kinds: KindDefinitions = {
  EndpointSlice: define<EndpointSlice>({
    defaults: defaultEndpointSlice,
    generation: ({ addressType, endpoints, ports, metadata }) => ({
      addressType,
      endpoints,
      ports,
      labels: metadata?.labels,
    }),
    prepare(slice) {
      // This version cannot write the field.
      for (const endpoint of slice.endpoints ?? []) delete endpoint.deprecatedTopology;
    },
    validate: validateEndpointSlice,
  }),
};
