// Builds the package in the working folder. Its modules are joined into a few chunks, since Node
// spends more on finding and linking hundreds of small files than on running them. A library
// that is only a devDependency is copied in, which installs just the part of it that is used.
import { execSync } from "node:child_process";
import { readdirSync, readFileSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, resolve } from "node:path";
import { build } from "rolldown";
import { thirdPartyLicenses } from "./third-party-licenses.js";

const { exports, dependencies, peerDependencies } = JSON.parse(
  readFileSync("package.json", "utf8"),
);
const entries = Object.values(exports).filter((entry) => entry.types);

rmSync("dist", { recursive: true, force: true });
try {
  execSync("tsc -p tsconfig.json --emitDeclarationOnly", { stdio: "inherit" });
} catch {
  process.exit(1);
}
removeUnreachable("dist", reachableFrom(entries.map(({ types }) => resolve(types))));

const installed = Object.keys({ ...dependencies, ...peerDependencies });
const { output } = await build({
  input: Object.fromEntries(
    entries.map((entry) => [
      entry.default.replace(/^\.\/dist\/|\.js$/g, ""),
      entry["@kubets/source"],
    ]),
  ),
  external: (specifier) => installed.some((name) => `${specifier}/`.startsWith(`${name}/`)),
  platform: "node",
  plugins: [{ name: "built-in-requires", transform: withoutBuiltInRequires }],
  tsconfig: false,
  transform: { target: "es2022" },
  resolve: {
    extensionAlias: { ".js": [".ts", ".js"] },
    conditionNames: ["default"],
    mainFields: ["module", "main"],
  },
  checks: { ineffectiveDynamicImport: false, ineffectiveChunkOptimization: false },
  output: {
    dir: "dist",
    chunkFileNames: "chunks/[name].js",
    sourcemap: true,
    comments: { jsdoc: false },
  },
});
for (const { fileName } of output)
  if (fileName.endsWith(".map")) keepOnlyOurSources(join("dist", fileName));
const licenses = thirdPartyLicenses(output);
if (licenses) writeFileSync("dist/THIRD-PARTY-NOTICES", licenses);

/**
 * A `require` left in copied-in code would need `import.meta.url`, which is gone once a user bundles
 * the package as CommonJS.
 */
function withoutBuiltInRequires(source, id) {
  if (!id.includes("node_modules")) return undefined;
  const code = source.replace(/\brequire\(["']([\w:/]+)["']\)/g, (call, name) =>
    isBuiltin(name) ? `process.getBuiltinModule("${name}")` : call,
  );
  return code === source ? undefined : { code, map: null };
}

/** Generated and copied-in code reads the same in the bundle, so a map need not repeat it. */
function keepOnlyOurSources(file) {
  const map = JSON.parse(readFileSync(file, "utf8"));
  const isCopy = (source) => /node_modules|\.gen\.ts$/.test(source);
  const sourcesContent = map.sources.map((source, index) =>
    isCopy(source) ? null : map.sourcesContent[index],
  );
  writeFileSync(file, JSON.stringify({ ...map, sourcesContent }));
}

function reachableFrom(roots) {
  const files = new Set(roots);
  for (const file of files) {
    for (const [, path] of readFileSync(file, "utf8").matchAll(
      /(?:from |import\(?\s*)"(\.[^"]*)\.js"/g,
    )) {
      files.add(resolve(dirname(file), `${path}.d.ts`));
    }
  }
  return files;
}

function removeUnreachable(folder, kept) {
  for (const entry of readdirSync(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) removeUnreachable(path, kept);
    else if (!kept.has(resolve(path))) rmSync(path);
  }
  if (readdirSync(folder).length === 0) rmdirSync(folder);
}
