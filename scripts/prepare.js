// Builds the program when npm installs this repository from git. pnpm has its own steps for that.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { installAndBuild, root } from "./workspace.js";

const underNpm = process.env.npm_config_user_agent?.startsWith("npm/");
// npm runs this twice.
if (underNpm && !existsSync(join(root, "apps/cli/dist/program.cjs"))) installAndBuild();
