import { join } from "node:path";
import { handOverTo, installAndBuild, root } from "./workspace.js";

installAndBuild();
handOverTo("node_modules/vitest/vitest.mjs", ["run", ...process.argv.slice(2)], {
  cwd: root,
  env: { ...process.env, KUBETS_BIN: join(root, "apps/cli/bin/kubets.js") },
});
