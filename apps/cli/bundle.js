// usage: node bundle.js [FOLDER]    Writes a complete copy of the program there, or builds in place.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const here = fileURLToPath(new URL(".", import.meta.url));
const target = process.argv[2] ?? here;

rmSync(join(target, "dist"), { recursive: true, force: true });
await build({
  entryPoints: [join(here, "src/main.ts")],
  outdir: join(target, "dist"),
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  conditions: ["@kubets/source"],
  logLevel: "error",
  banner: {
    js: 'import { createRequire as __createRequire } from "node:module"; const require = __createRequire(import.meta.url);',
  },
});
if (target !== here) {
  for (const name of ["bin", "package.json"]) {
    cpSync(join(here, name), join(target, name), { recursive: true });
  }
}
