import { KubeError } from "@kubets/apimachinery";
import type { DiscoveryResult } from "../discovery/discovery.js";

/** Changes whenever the stored shape does, so that no release reads another's. */
export const storedDiscoveryTag: string = "discovery-1";

interface Stored {
  readonly fetchedAt: number;
  readonly groups: DiscoveryResult["groups"];
  readonly failures: readonly { group: string; version: string; reason: string; message: string }[];
}

export function encodeDiscovery({ groups, failures }: DiscoveryResult, fetchedAt: number): string {
  const stored: Stored = {
    fetchedAt,
    groups,
    failures: failures.map(({ error: { reason, message }, ...rest }) => ({
      ...rest,
      reason,
      message,
    })),
  };
  return JSON.stringify(stored);
}

/** Reads what `encodeDiscovery` wrote. The cache's tag and checksum vouch for the text. */
export function decodeDiscovery(text: string): { result: DiscoveryResult; fetchedAt: number } {
  const { fetchedAt, groups, failures } = JSON.parse(text) as Stored;
  const revived = failures.map(({ reason, message, ...rest }) => ({
    ...rest,
    error: new KubeError(reason, message),
  }));
  return { result: { groups, failures: revived }, fetchedAt };
}
