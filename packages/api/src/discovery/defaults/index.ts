import { type Defaulter, type KindDefaults, onCopy } from "../../defaulting/on-copy.js";
import * as v1 from "../v1.gen.js";

export const defaultEndpointSlice: Defaulter<v1.EndpointSlice> = onCopy(({ ports = [] }) => {
  for (const port of ports) {
    port.name ??= "";
    port.protocol ??= "TCP";
  }
});

export const discoveryDefaults: readonly KindDefaults[] = [
  { codec: v1.EndpointSlice, apply: defaultEndpointSlice },
];
