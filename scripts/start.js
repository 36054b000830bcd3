import { handOverTo, installAndBuild } from "./workspace.js";

installAndBuild();
// npm moves to the root, but the user's paths are relative to where they typed the command.
handOverTo("apps/cli/bin/kubets.js", process.argv.slice(2), { cwd: process.env.INIT_CWD });
