import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { currentFiles, root } from "./generate.js";
import { readCurrentApi } from "./server.js";

const files = currentFiles(await readCurrentApi());
for (const [path, source] of files) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), source);
}
console.log(`Wrote ${files.size} files.`);
