import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ConfigMap } from "@kubets/api/core/v1";
import { unwrap } from "@kubets/apimachinery";
import type { ResourceClient } from "@kubets/client";
import { startControlPlane } from "@kubets/control-plane";
import { type Sandbox, startSandbox } from "@kubets/sandbox";
import { measure, median } from "./rig/measure.js";
import { printHeader, printRow } from "./rig/report.js";

const objectCount = 20_000;
const watcherCount = 100;
const updateCount = 1000;

export async function benchSandbox(rounds: number): Promise<void> {
  await benchStart(rounds);
  printHeader(`sandbox with ${objectCount} objects`, "result");
  await benchCapacity();
  await benchState();
}

/** Ready means the same on both sides: the server has answered for the default namespace. */
const startScript = `const start = performance.now();
  const { startSandbox } = await import("@kubets/sandbox");
  const { client } = (await startSandbox()).context;
  const found = await client.request({ path: "/api/v1/namespaces/default" });
  const ready = performance.now() - start;
  const path = "/api/v1/namespaces/default/configmaps";
  const made = await client.request({ method: "POST", path, body: { metadata: { name: "a" } } });
  const written = performance.now() - start;
  const again = performance.now();
  await startSandbox();
  if (found.right && made.right) console.log(ready, written, performance.now() - again);`;

async function benchStart(rounds: number): Promise<void> {
  const cwd = fileURLToPath(new URL(".", import.meta.url));
  const ours: number[][] = [];
  const real: number[] = [];
  for (let round = 0; round < rounds; round++) {
    const run = await measure([process.execPath, "--input-type=module", "-e", startScript], {
      cwd,
    });
    if (run.stdout === "") throw new Error(`the sandbox did not start:\n${run.stderr}`);
    ours.push(run.stdout.split(" ").map(Number));
    const started = performance.now();
    const controlPlane = await startControlPlane();
    real.push(performance.now() - started);
    await controlPlane.stop();
  }
  printHeader("start", "sandbox ms", "etcd and kube-apiserver ms", "times as fast");
  const names = ["ready, imports included", "first write answered", "a second sandbox"];
  for (const [index, name] of names.entries()) {
    const time = median(ours.map((times) => times[index] ?? Number.NaN));
    printRow(name, time.toFixed(1), median(real).toFixed(0), (median(real) / time).toFixed(0));
  }
}

function configMaps({ context }: Sandbox): ResourceClient<ConfigMap> {
  return context.client.resource(ConfigMap, { namespace: "default" });
}

function configMap(index: number, version = 0): ConfigMap {
  const metadata = { name: `item-${index}`, labels: { shard: String(index % watcherCount) } };
  const data = { version: String(version), text: "x".repeat(500) };
  return { apiVersion: "v1", kind: "ConfigMap", metadata, data };
}

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

async function repeat(count: number, write: (index: number) => Promise<unknown>): Promise<void> {
  for (let index = 0; index < count; index++) await write(index);
}

/** Times writes until every watcher has seen its share of them. */
async function whileWatching(
  maps: ResourceClient<ConfigMap>,
  { share, selector }: { share: number; selector: (watcher: number) => string },
  writes: () => Promise<void>,
): Promise<string> {
  const { resourceVersion } = unwrap(await maps.list({ labelSelector: "none" })).metadata;
  const watchers = Array.from({ length: watcherCount }, async (_, watcher) => {
    let seen = 0;
    for await (const event of maps.watch({ resourceVersion, labelSelector: selector(watcher) })) {
      if (unwrap(event).type !== "BOOKMARK" && ++seen === share) return;
    }
    throw new Error(`a watch ended after ${seen} of ${share} events`);
  });
  return `${(await seconds(() => Promise.all([writes(), ...watchers]))).toFixed(1)} s`;
}

async function benchCapacity(): Promise<void> {
  const sandbox = await startSandbox();
  const maps = configMaps(sandbox);
  const created = await whileWatching(
    maps,
    { share: objectCount / watcherCount, selector: (watcher) => `shard=${watcher}` },
    () => repeat(objectCount, (index) => maps.create(configMap(index)).then(unwrap)),
  );
  printRow(`create them, while ${watcherCount} watchers each follow their own share`, created);
  const updated = await whileWatching(maps, { share: updateCount, selector: () => "" }, () =>
    repeat(updateCount, (index) => maps.update(configMap(index, 1)).then(unwrap)),
  );
  printRow(`${updateCount} updates, each sent to all ${watcherCount} watchers`, updated);
  const listed = await seconds(async () => {
    const { items } = unwrap(await maps.list({ pageSize: 500 }));
    if (items.length !== objectCount) throw new Error(`listed ${items.length} objects`);
  });
  printRow("list them in pages of 500", `${listed.toFixed(1)} s`);
  printRow(
    "resident memory, clients included",
    `${Math.round(process.memoryUsage.rss() / 2 ** 20)} MiB`,
  );
  await sandbox.stop();
}

async function benchState(): Promise<void> {
  const stateDir = mkdtempSync(join(tmpdir(), "kubets-bench-"));
  const sandbox = await startSandbox({ stateDir });
  const maps = configMaps(sandbox);
  const few = 100;
  const perWrite = async (): Promise<string> => {
    const update = (index: number): Promise<unknown> =>
      maps.update(configMap(index % few, index + 1)).then(unwrap);
    return (((await seconds(() => repeat(updateCount, update))) * 1000) / updateCount).toFixed(2);
  };
  await repeat(few, (index) => maps.create(configMap(index)).then(unwrap));
  const withFew = await perWrite();
  await repeat(objectCount - few, (index) => maps.create(configMap(few + index)).then(unwrap));
  printRow(
    "one write to a state folder",
    `${await perWrite()} ms (${withFew} ms with ${few} objects)`,
  );
  await sandbox.stop();
  const opened = await seconds(async () => (await startSandbox({ stateDir })).stop());
  printRow("open that folder", `${opened.toFixed(1)} s`);
  rmSync(stateDir, { recursive: true });
}
