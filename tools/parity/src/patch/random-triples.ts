import type { JsonObject, JsonValue } from "@kubets/apimachinery";

/** Three versions of one object. `live` is what other writers made of `lastApplied`. */
export type Triple = Record<"lastApplied" | "manifest" | "live", JsonObject>;

/** A number in [0, 1) for each decision, which its label names. */
type Dice = (label: string) => number;

const kinds = ["Deployment", "StatefulSet", "DaemonSet", "Service"];

/** Each version is drawn with the same dice, but for a share of decisions that it rolls anew. */
export function randomTriple(index: number, seed: number): Triple {
  const kind = kinds[index % kinds.length] ?? "";
  const base: Dice = (label) => roll(`${seed}/${index}/${label}`);
  const version = (name: string): JsonObject => {
    const drift = [0, 0.05, 0.2, 0.5][Math.floor(base(name) * 4)] ?? 0;
    const dice: Dice = (label) =>
      base(base(`${name}?${label}`) < drift ? `${name}!${label}` : label);
    return objectOf(kind, `object-${index}`, dice);
  };
  return {
    lastApplied: objectOf(kind, `object-${index}`, base),
    manifest: version("manifest"),
    live: version("live"),
  };
}

function roll(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x5bd1e995);
    hash ^= hash >>> 15;
  }
  return (Math.imul(hash, 0x85ebca6b) >>> 0) / 2 ** 32;
}

function within(dice: Dice, scope: string): Dice {
  return (label) => dice(`${scope}/${label}`);
}

function pick<A>(dice: Dice, label: string, choices: readonly A[]): A | undefined {
  return choices[Math.floor(dice(label) * choices.length)];
}

/** Some of the keys in some order, each made into an entry; now and then no list at all. */
function listOf<Key, A>(
  dice: Dice,
  label: string,
  keys: readonly Key[],
  entry: (key: Key, dice: Dice) => A,
): A[] | undefined {
  if (dice(`${label} absent`) < 0.15) return undefined;
  return keys
    .map((key, index) => ({ key, own: within(dice, `${label}/${index}`) }))
    .filter(({ own }) => own("present") < 0.6)
    .sort((left, right) => left.own("rank") - right.own("rank"))
    .map(({ key, own }) => entry(key, own));
}

function mapOf(dice: Dice, label: string): JsonObject | undefined {
  const entries = listOf(dice, label, ["a", "b", "c"], (key, own) => [
    key,
    pick(own, "value", ["x", "y"]),
  ]);
  return entries && Object.fromEntries(entries);
}

function objectOf(kind: string, name: string, dice: Dice): JsonObject {
  const finalizers = listOf(dice, "finalizers", ["a", "b", "c"], (key) => `example.test/${key}`);
  const metadata = { name, namespace: "default", labels: mapOf(dice, "labels"), finalizers };
  if (kind === "Service") return { apiVersion: "v1", kind, metadata, spec: serviceSpec(dice) };
  const strategies: JsonValue[] = [
    { type: "Recreate" },
    { type: "RollingUpdate", rollingUpdate: { maxSurge: 2 } },
  ];
  const spec = {
    minReadySeconds: pick(dice, "minReady", [undefined, null, 5, 10]),
    strategy:
      kind === "Deployment" ? pick(dice, "strategy", [undefined, ...strategies]) : undefined,
    selector: { matchLabels: { app: name } },
    template: {
      metadata: { labels: { ...mapOf(dice, "pod labels"), app: name } },
      spec: podSpec(dice),
    },
  };
  return { apiVersion: "apps/v1", kind, metadata, spec };
}

function serviceSpec(dice: Dice): JsonObject {
  const ports = listOf(dice, "ports", ["53-TCP", "53-UDP", "80-TCP", "443-TCP"], (key, own) => ({
    name: `p${key.toLowerCase()}`,
    port: Number.parseInt(key, 10),
    protocol: key.slice(-3),
    targetPort: pick(own, "target", [undefined, 8080, "http"]),
  }));
  return {
    selector: mapOf(dice, "selector"),
    ports: ports?.length ? ports : [{ name: "only", port: 1 }],
  };
}

function podSpec(dice: Dice): JsonObject {
  const containers = listOf(dice, "containers", ["web", "log", "proxy"], container);
  const sources: JsonObject[] = [
    { emptyDir: {} },
    { configMap: { name: "c" } },
    { secret: { secretName: "s" } },
  ];
  return {
    containers: containers?.length ? containers : [container("only", dice)],
    volumes: listOf(dice, "volumes", ["a", "b", "c"], (name, own) => ({
      name,
      ...pick(own, "source", sources),
    })),
    tolerations: listOf(dice, "tolerations", ["a", "b"], (key) => ({ key, operator: "Exists" })),
    nodeSelector: mapOf(dice, "nodeSelector"),
  };
}

function container(name: string, dice: Dice): JsonObject {
  return {
    name,
    image: pick(dice, "image", ["app:1", "app:2"]),
    args: listOf(dice, "args", ["-a", "-b"], (key) => key),
    env: listOf(dice, "env", ["A", "A", "B", "C", "D"], (key, own) => ({
      name: key,
      value: pick(own, "value", ["1", "2", undefined]),
    })),
    ports: listOf(dice, "ports", [80, 443, 9090], (containerPort) => ({ containerPort })),
    resources: pick(dice, "resources", [
      undefined,
      { limits: { cpu: "1" } },
      { limits: { memory: "1Gi" } },
    ]),
  };
}
