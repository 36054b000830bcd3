import { setTimeout as sleep } from "node:timers/promises";
import { interleave, withCluster } from "../rig/cluster.js";
import { fleet } from "../rig/fleet.js";
import { expectLines } from "../rig/measure.js";
import { comparisonColumns, printComparison, printHeader } from "../rig/report.js";

export async function benchValidate(rounds: number): Promise<void> {
  printHeader("2,001 objects, beside `kubectl apply --dry-run=server`", ...comparisonColumns);
  await withCluster(async (cluster) => {
    const file = cluster.write(fleet("checked", 500, 1));
    await cluster.run("kubectl", ["create", "namespace", "checked", "--save-config"]);
    await cluster.run("kubets", ["validate", "-f", file]);
    const runs = await interleave(rounds, async (tool) => {
      // The server goes on working for a moment after a run, on the same cores.
      await sleep(2000);
      const isOurs = tool === "kubets";
      const args = isOurs ? ["validate"] : ["apply", "--dry-run=server", "--openapi-patch=false"];
      const run = await cluster.run(tool, [...args, "-f", file]);
      expectLines(run, isOurs ? { "\\b2001 valid": 1 } : { "\\(server dry run\\)$": 2001 });
      return run;
    });
    printComparison("validate", 20, runs.kubets, runs.kubectl);
  });
}
