import { type Dirent, readdirSync, type Stats, statSync } from "node:fs";
import { extname, join } from "node:path";
import { KubeError } from "@kubets/apimachinery";
import * as E from "fp-ts/lib/Either.js";
import { fileError } from "./file-error.js";
import { matchGlob } from "./glob.js";

const manifestExtensions = [".json", ".yaml", ".yml"];

/**
 * The files that one `-f` value names: itself, the manifests of a folder in name order, or the
 * matches of a glob. A file named outright may have any extension.
 */
export function expandPath(path: string, recursive: boolean): E.Either<KubeError, string[]> {
  try {
    const roots = statOf(path) ? [path] : matchGlob(path);
    if (roots.length === 0) {
      return E.left(new KubeError("Io", `the path ${JSON.stringify(path)} does not exist`));
    }
    return E.right(
      roots.flatMap((root) =>
        statOf(root)?.isDirectory() ? manifestsIn(root, recursive) : [root],
      ),
    );
  } catch (thrown) {
    return E.left(fileError(path, thrown));
  }
}

/** The error for paths that exist but hold no manifest. */
export function noManifestsError(paths: readonly string[]): KubeError {
  const extensions = manifestExtensions.join(" ");
  return new KubeError(
    "Io",
    `error reading [${paths.join(" ")}]: recognized file extensions are [${extensions}]`,
  );
}

function statOf(path: string): Stats | undefined {
  return statSync(path, { throwIfNoEntry: false });
}

/** Links to folders are not followed, so a cycle cannot trap the walk. */
function manifestsIn(folder: string, recursive: boolean): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .sort(byBytes)
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return recursive ? manifestsIn(path, true) : [];
      return manifestExtensions.includes(extname(entry.name)) ? [path] : [];
    });
}

function byBytes(left: Dirent, right: Dirent): number {
  return Buffer.compare(Buffer.from(left.name), Buffer.from(right.name));
}
