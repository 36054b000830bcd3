import { runProgram } from "@kubets/kubectl/command";
import { program } from "./program.js";

const controller = new AbortController();
let signalExitCode: number | undefined;

// The first signal lets the command say what it did and did not do. A second one ends it at once.
for (const [signal, exitCode] of [
  ["SIGINT", 130],
  ["SIGTERM", 143],
] as const) {
  process.once(signal, () => {
    signalExitCode = exitCode;
    controller.abort();
  });
}

// A reader that has gone away, as in `kubets get pods | head -1`, ends us as SIGPIPE would.
for (const stream of [process.stdout, process.stderr]) {
  stream.on("error", (error: NodeJS.ErrnoException) => {
    if (error.code === "EPIPE") process.exit(141);
    if (stream === process.stdout) process.stderr.write(`error: ${error.message}\n`);
    process.exit(1);
  });
}

void runProgram(program, process.argv.slice(2), { signal: controller.signal }).then((exitCode) => {
  process.exitCode = exitCode === 0 ? 0 : (signalExitCode ?? exitCode);
});
