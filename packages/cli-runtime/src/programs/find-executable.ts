import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";

type Environment = Readonly<Record<string, string | undefined>>;

/** The folders of PATH. Relative ones are left out, so that a checkout cannot supply a program. */
export function searchPath(env: Environment): string[] {
  return [...new Set((env.PATH ?? env.Path ?? "").split(delimiter))].filter(isAbsolute);
}

export function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The first program of that name on PATH. */
export function findExecutable(name: string, env: Environment): string | undefined {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  return searchPath(env)
    .map((folder) => join(folder, file))
    .find(isExecutable);
}
