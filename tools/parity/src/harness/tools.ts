import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findBinaries, type RunOptions, type RunResult, run } from "@kubets/control-plane";

/** A kubectl-like program. It sees only the environment that it is given. */
export type Tool = (args: readonly string[], options?: RunOptions) => Promise<RunResult>;

export const kubectl: Tool = (args, options) =>
  run(join(findBinaries() ?? "", "kubectl"), args, options);

export const kubets: Tool = async (args, options) =>
  run(process.execPath, [await kubetsProgram(), ...args], options);

let program: Promise<string> | undefined;

/** The built program that `KUBETS_BIN` names, or else a fresh bundle of the sources. */
export function kubetsProgram(): Promise<string> {
  program ??= process.env.KUBETS_BIN ? Promise.resolve(process.env.KUBETS_BIN) : bundle();
  return program;
}

async function bundle(): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "kubets-bundle-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  const script = fileURLToPath(new URL("../../../../apps/cli/bundle.js", import.meta.url));
  const { exitCode, stderr } = await run(process.execPath, [script, folder]);
  if (exitCode !== 0) throw new Error(`could not bundle the CLI:\n${stderr}`);
  return join(folder, "bin", "kubets.js");
}
