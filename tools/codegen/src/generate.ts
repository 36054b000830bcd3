import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { modulesOf, pathOf, renderModule } from "./module.js";
import { type Definitions, metaPackage } from "./openapi.js";
import { removedDefinitions } from "./removed.js";
import type { CurrentApi } from "./server.js";
import { renderLoaders, renderResources } from "./tables.js";
import { unpublished } from "./unpublished.js";

/** Source text by path from the repository's root. */
export type Files = ReadonlyMap<string, string>;

export const root: string = fileURLToPath(new URL("../../..", import.meta.url));

/** The files that follow from the reference release alone. */
export function currentFiles(api: CurrentApi): Files {
  const definitions = new Map([...api.definitions, ...unpublished]);
  const modules = modulesOf(definitions);
  const served = modules.filter(({ openApiPackage }) => openApiPackage !== metaPackage);
  return formatAll([
    ...modules.map((module): [string, string] => [
      pathOf(module),
      renderModule(module, definitions),
    ]),
    ["packages/api/src/catalog/resources.gen.ts", renderResources(api.resourceLists)],
    ["packages/api/src/catalog/served-versions.gen.ts", renderLoaders(served)],
  ]);
}

/** The files of the versions that only old releases serve. */
export function removedFiles(api: CurrentApi, releases: readonly Definitions[]): Files {
  const removed = removedDefinitions(api.definitions, releases);
  const definitions = new Map([...api.definitions, ...removed]);
  const modules = modulesOf(definitions).filter(({ kinds }) => removed.has(kinds[0] ?? ""));
  return formatAll(modules.map((module) => [pathOf(module), renderModule(module, definitions)]));
}

function formatAll(sources: readonly [path: string, source: string][]): Files {
  const biome = createRequire(root).resolve("@biomejs/biome/bin/biome");
  const format = (path: string, input: string): string =>
    execFileSync(process.execPath, [biome, "check", "--write", `--stdin-file-path=${path}`], {
      cwd: root,
      input,
      encoding: "utf8",
    });
  return new Map(sources.map(([path, source]) => [path, format(path, source)]));
}
