import { fileURLToPath } from "node:url";
import { Deployment } from "@kubets/api/apps/v1";
import { decode, parseObject, unwrap } from "@kubets/apimachinery";
import { Deployment as PeerDeployment } from "kubernetes-models/apps/v1";
import { interleave } from "./rig/cluster.js";
import { app } from "./rig/fleet.js";
import { measure, median } from "./rig/measure.js";
import { printHeader, printRow } from "./rig/report.js";

export async function benchLibraries(rounds: number): Promise<void> {
  printHeader("as a library", "kubets", "peer", "times as fast", "goal");
  await benchImport(3 * rounds);
  benchDecode(3 * rounds);
}

function printPair(name: string, goal: number, ours: number[], peer: number[]): void {
  const ratio = median(peer) / median(ours);
  printRow(
    name,
    median(ours).toFixed(1),
    median(peer).toFixed(1),
    ratio.toFixed(1),
    ratio >= goal ? goal : `${goal} (missed)`,
  );
}

async function benchImport(rounds: number): Promise<void> {
  const runs = await interleave(rounds, async (tool) => {
    const [name, member] =
      tool === "kubets" ? ["@kubets/kubectl", "apply"] : ["@kubernetes/client-node", "KubeConfig"];
    const script = `const start = performance.now();
      const { ${member} } = await import("${name}");
      if (typeof ${member} === "function") console.log(performance.now() - start);`;
    const cwd = fileURLToPath(new URL(".", import.meta.url));
    const { stdout, stderr } = await measure(
      [process.execPath, "--input-type=module", "-e", script],
      { cwd },
    );
    if (stdout === "") throw new Error(`could not import ${name}:\n${stderr}`);
    return Number(stdout);
  });
  printPair(
    "ms to import `@kubets/kubectl`, beside `@kubernetes/client-node`",
    3,
    runs.kubets,
    runs.kubectl,
  );
}

function benchDecode(rounds: number): void {
  const manifest = JSON.stringify(unwrap(parseObject(app("default", 0, 1)[2] ?? "")));
  const [good, bad] = [manifest, manifest.replace("8080", '"x"')].map((text) => JSON.parse(text));
  const models = new Map([good, bad].map((object) => [object, new PeerDeployment(object)]));
  const ours = (object: unknown): boolean => decode(Deployment, object)._tag === "Right";
  const peer = (object: unknown): boolean => {
    try {
      models.get(object)?.validate();
      return true;
    } catch {
      return false;
    }
  };
  const microseconds = (check: (object: unknown) => boolean): number => {
    if (check(bad)) throw new Error("a check passed an invalid Deployment");
    const count = 20_000;
    const started = performance.now();
    for (let index = 0; index < count; index++) {
      if (!check(good)) throw new Error("a check refused a valid Deployment");
    }
    return ((performance.now() - started) * 1000) / count;
  };
  const runs = Array.from({ length: rounds }, () => ({
    ours: microseconds(ours),
    peer: microseconds(peer),
  }));
  printPair(
    "µs to decode a Deployment, beside `kubernetes-models`",
    1,
    runs.map((run) => run.ours),
    runs.map((run) => run.peer),
  );
}
