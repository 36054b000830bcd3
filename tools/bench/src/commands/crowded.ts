import { withCluster } from "../rig/cluster.js";
import { fleet } from "../rig/fleet.js";
import { expectLines, type Measured, median } from "../rig/measure.js";
import { printHeader, printRow } from "../rig/report.js";

const others = 50_000;

/** The other ConfigMaps sort before ours, so that a LIST finds none of ours within its bound. */
export async function benchCrowded(rounds: number): Promise<void> {
  printHeader("kubets, loopback: 201 objects, nothing changed", "s", "MiB");
  await withCluster(async (cluster) => {
    const apply = ["apply", "-f", cluster.write(fleet("crowded", 50, 1))];
    const report = async (name: string): Promise<void> => {
      const runs: Measured[] = [];
      for (let round = 0; round < rounds; round++) runs.push(await cluster.run("kubets", apply));
      for (const run of runs) expectLines(run, { " unchanged$": 201 });
      const seconds = median(runs.map((run) => run.seconds));
      printRow(name, seconds.toFixed(3), median(runs.map((run) => run.mebibytes)).toFixed(0));
    };
    await cluster.run("kubets", apply);
    await report("alone in their namespace");
    const crowd = Array.from(
      { length: others },
      (_, index) => `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a-${index}\n`,
    );
    const fill = ["apply", "-n", "crowded", "-f", cluster.write(crowd.join("---\n"))];
    expectLines(await cluster.run("kubets", fill), { " created$": others });
    await report("among 50,000 other ConfigMaps");
  });
}
