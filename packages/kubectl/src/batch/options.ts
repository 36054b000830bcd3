import type { Unstructured } from "@kubets/apimachinery";
import type { FileOptions } from "@kubets/cli-runtime";
import type { WriteOptions } from "@kubets/client";

/** `client` sends no write. `server` has the server check each write and store nothing. */
export type DryRun = "none" | "client" | "server";

/** What the server does about unknown and repeated fields. */
export type Validation = "strict" | "warn" | "ignore";

/** What every command function takes. */
export interface CommandOptions {
  readonly signal?: AbortSignal;
  /** Receives warnings from the server and about the manifests. */
  readonly onWarning?: (message: string) => void;
}

/** The manifests that a command works on: files, objects in memory, or both. */
export interface ManifestOptions extends FileOptions {
  readonly objects?: readonly Unstructured[];
}

export const fieldValidation: Readonly<Record<Validation, WriteOptions["fieldValidation"]>> = {
  strict: "Strict",
  warn: "Warn",
  ignore: "Ignore",
};
