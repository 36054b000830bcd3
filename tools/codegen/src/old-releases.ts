import type { Definitions } from "./openapi.js";
import { readOldDefinitions } from "./server.js";

const extensionsWorkloads = ["deployments", "daemonsets", "replicasets", "networkpolicies"];

/** Between them, these releases serve every removed version that kubets converts. Oldest first. */
const releases: Readonly<Record<string, readonly string[]>> = {
  "1.17.5": [
    "apps/v1beta1",
    "apps/v1beta2",
    ...extensionsWorkloads.map((resource) => `extensions/v1beta1/${resource}`),
  ],
  "1.21.2": [],
};

export async function readOldReleases(): Promise<Definitions[]> {
  const all: Definitions[] = [];
  for (const [version, apis] of Object.entries(releases)) {
    all.push(await readOldDefinitions(version, apis));
  }
  return all;
}
