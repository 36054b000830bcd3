import { type Measured, median } from "./measure.js";

/** Prints one row of a Markdown table. */
export function printRow(...cells: readonly (string | number)[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

export function printHeader(...cells: readonly string[]): void {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => "---"));
}

export const comparisonColumns = [
  "kubets s",
  "peer s",
  "times as fast",
  "goal",
  "kubets MiB",
  "peer MiB",
];

/** The medians of both sides, and whether their ratio meets a goal. */
export function printComparison(
  name: string,
  goal: number | undefined,
  ours: readonly Measured[],
  peer: readonly Measured[],
): void {
  const [ourTime = 0, peerTime = 0] = [ours, peer].map((runs) =>
    median(runs.map((run) => run.seconds)),
  );
  const memory = [ours, peer].map((runs) => median(runs.map((run) => run.mebibytes)).toFixed(0));
  const ratio = peerTime / ourTime;
  printRow(
    name,
    ourTime.toFixed(3),
    peerTime.toFixed(3),
    ratio.toFixed(2),
    goal !== undefined && ratio < goal ? `${goal} (missed)` : (goal ?? ""),
    ...memory,
  );
}
