import { withCluster } from "../rig/cluster.js";
import { fleet } from "../rig/fleet.js";
import { expectLines, type Measured } from "../rig/measure.js";
import { printHeader, printRow } from "../rig/report.js";

/** One run at each of two sizes, ten times apart, each on a fresh server. */
export async function benchGrowth(): Promise<void> {
  const [small, large] = [await runAt(500), await runAt(5000)];
  printHeader("kubets, loopback: 2,001 → 20,001 objects", "s", "own CPU s", "MiB");
  for (const [name, before] of small) {
    const after = large.get(name) ?? before;
    const growth = (figure: "seconds" | "cpuSeconds" | "mebibytes", digits: number): string => {
      const [from, to] = [before[figure], after[figure]];
      return `${from.toFixed(digits)} → ${to.toFixed(digits)} (${(to / from).toFixed(1)}×)`;
    };
    printRow(name, growth("seconds", 2), growth("cpuSeconds", 2), growth("mebibytes", 0));
  }
}

async function runAt(apps: number): Promise<Map<string, Measured>> {
  const objects = 4 * apps + 1;
  const runs = new Map<string, Measured>();
  await withCluster(async (cluster) => {
    const [first = "", second = ""] = [1, 2].map((revision) =>
      cluster.write(fleet("large", apps, revision)),
    );
    const withoutServices = cluster.write(
      fleet("plain", apps, 1)
        .split("---\n")
        .filter((document) => !document.includes("kind: Service\n"))
        .join("---\n"),
    );
    const steps: [string, string[], Record<string, number>][] = [
      ["validate", ["validate", "-f", first], { [`\\b${objects} valid`]: 1 }],
      ["apply, create", ["apply", "-f", first], { " created$": objects }],
      ["apply, nothing changed", ["apply", "-f", first], { " unchanged$": objects }],
      ["apply, half changed", ["apply", "-f", second], { " configured$": 2 * apps }],
      [
        "apply, create all but the Services",
        ["apply", "-f", withoutServices],
        { " created$": objects - apps },
      ],
    ];
    for (const [name, args, lines] of steps) {
      const run = await cluster.run("kubets", args);
      expectLines(run, lines);
      runs.set(name, run);
    }
  });
  return runs;
}
