import type { ObjectMeta, OwnerReference } from "@kubets/apimachinery/meta/v1";
import type { Server } from "../harness/stored-objects.js";
import { exchange } from "./exchange.js";

/** The same tree of owners three times over, one for each way of deleting its root. */

const path = "/api/v1/namespaces/families/configmaps";
const policies = ["Background", "Foreground", "Orphan"];
const finalizers = ["example.test/hold"];

export async function createFamilies(server: Server): Promise<void> {
  const add = async (name: string, metadata: ObjectMeta = {}): Promise<OwnerReference> => {
    const body = JSON.stringify({ metadata: { name, ...metadata } });
    const { uid } = JSON.parse(
      (await server.request(path, { method: "POST", body })).body,
    ).metadata;
    return { apiVersion: "v1", kind: "ConfigMap", name, uid, blockOwnerDeletion: true };
  };
  const other = await add("other");
  for (const policy of policies.map((name) => name.toLowerCase())) {
    const root = await add(`${policy}-root`);
    const child = await add(`${policy}-child`, { ownerReferences: [root] });
    await add(`${policy}-held-grandchild`, { ownerReferences: [child], finalizers });
    await add(`${policy}-plain`, { ownerReferences: [root] });
    await add(`${policy}-shared`, { ownerReferences: [root, other] });
  }
  await add("orphan", { ownerReferences: [{ ...other, name: "nobody", uid: "1" }] });
}

export async function deleteRoots(server: Server): Promise<void> {
  for (const propagationPolicy of policies) {
    const root = `${path}/${propagationPolicy.toLowerCase()}-root`;
    await exchange(server, ["DELETE", root, { propagationPolicy }]);
  }
}

export async function describeFamilies(server: Server): Promise<string[]> {
  const items: { metadata: ObjectMeta }[] = JSON.parse((await server.request(path)).body).items;
  return items.map(
    ({ metadata: { name, deletionTimestamp, finalizers = [], ownerReferences = [] } }) => {
      const state = deletionTimestamp ? "terminating" : "live";
      return `${name} ${state} [${finalizers}] owned by [${ownerReferences.map((it) => it.name)}]`;
    },
  );
}
