import { spawn } from "node:child_process";
import { constants } from "node:os";
import { KubeError } from "@kubets/apimachinery";
import * as E from "fp-ts/lib/Either.js";
import type { Environment } from "../command.js";
import type { PluginCall } from "./find-plugins.js";

/** Runs a plugin on this process's own streams, so that it can use the terminal. */
export function runPlugin(
  { file, args }: PluginCall,
  env: Environment,
  signal: AbortSignal,
): Promise<E.Either<KubeError, number>> {
  return new Promise((resolve) => {
    const child = spawn(file, args, { stdio: "inherit", env });
    signal.addEventListener("abort", () => child.kill("SIGINT"), { once: true });
    child.on("error", (cause) =>
      resolve(E.left(new KubeError("Io", `cannot run ${file}: ${cause.message}`, { cause }))),
    );
    child.on("exit", (code, killedBy) =>
      resolve(E.right(killedBy ? 128 + constants.signals[killedBy] : (code ?? 1))),
    );
  });
}
