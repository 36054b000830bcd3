import { interleave, withCluster } from "../rig/cluster.js";
import { fleet } from "../rig/fleet.js";
import { expectLines } from "../rig/measure.js";
import { comparisonColumns, printComparison, printHeader } from "../rig/report.js";

export async function benchValidate(rounds: number): Promise<void> {
  printHeader("2,001 objects, beside `kubectl apply --dry-run=server`", ...comparisonColumns);
  await withCluster(async (cluster) => {
    const file = cluster.write(fleet("checked", 500, 1));
    await cluster.run("kubectl", ["create", "namespace", "checked", "--save-config"]);
    const runs = await interleave(rounds, async (tool) => {
      const isOurs = tool === "kubets";
      const args = isOurs ? ["validate"] : ["apply", "--dry-run=server", "--openapi-patch=false"];
      const run = await cluster.run(tool, [...args, "-f", file]);
      expectLines(run, isOurs ? { "\\b2001 valid": 1 } : { "\\(server dry run\\)$": 2001 });
      return run;
    });
    printComparison("validate", 20, runs.kubets, runs.kubectl);
  });
}
