// tsc leaves the output of a deleted source behind, where it would be published.
import { rmSync } from "node:fs";

rmSync("dist", { recursive: true, force: true });
