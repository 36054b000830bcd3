import type { CommandEntry } from "./command.js";

/**
 * Every kubets command that works in any program. Pick from it, or add to it.
 *
 * @example
 * const deployOnly = commands.filter(({ name }) => name === "apply" || name === "diff");
 */
export const commands: readonly CommandEntry[] = [
  {
    name: "validate",
    group: "Without a cluster",
    summary: "Say which manifests a server would refuse",
    load: async () => (await import("../validate/command.js")).validateCommand,
  },
  {
    name: "version",
    group: "Inspect",
    summary: "Show the versions of this program and of the server",
    load: async () => (await import("../version/command.js")).versionCommand,
  },
];

/** kubectl's commands that we lack. */
export const unsupportedCommands: readonly string[] = [
  ...["alpha", "attach", "auth", "autoscale", "certificate", "cluster-info", "config", "cordon"],
  ...["cp", "debug", "describe", "drain", "edit", "events", "exec", "expose", "kustomize", "logs"],
  ...["port-forward", "proxy", "rollout", "run", "set", "taint", "top", "uncordon"],
];
