import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { JsonValue } from "@kubets/apimachinery";
import { type RunResult, writeKubeconfig } from "@kubets/control-plane";
import { type ParityCase, type Step, splitLine } from "./parity-case.js";
import { commonPaths, type Server, storedObjects } from "./stored-objects.js";
import { kubectl, type Tool } from "./tools.js";
import { withoutVolatileOutput } from "./volatile.js";

/** A tool, and the server that it works on. */
export interface Side {
  readonly server: Server;
  readonly tool: Tool;
}

/** What one side did with a case. */
export interface Transcript {
  readonly steps: readonly (RunResult & { readonly step: Step })[];
  readonly stored: Readonly<Record<string, JsonValue[]>>;
}

/** A namespace and a working folder on one server. */
export interface Workspace {
  readonly namespace: string;
  readonly folder: string;
  run(tool: Tool, step: string | Step): Promise<RunResult>;
}

export async function createWorkspace(
  server: Server,
  name: string,
  files: ParityCase["files"] = {},
): Promise<Workspace> {
  const namespace = `case-${createHash("sha256").update(name).digest("hex").slice(0, 8)}`;
  const expand = (text: string): string => text.replaceAll("$NS", namespace);
  const folder = join(server.folder, namespace);
  mkdirSync(folder);
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), expand(content));
  }
  const kubeconfig = `${folder}.kubeconfig`;
  writeKubeconfig(kubeconfig, { ...server, namespace });
  const body = JSON.stringify({
    apiVersion: "v1",
    kind: "Namespace",
    metadata: { name: namespace },
  });
  const created = await server.request("/api/v1/namespaces?fieldManager=test", {
    method: "POST",
    body,
  });
  if (created.status !== 201) throw new Error(`could not create ${namespace}: ${created.body}`);
  return {
    namespace,
    folder,
    run(tool, step) {
      const { line, stdin = "", env } = toStep(step);
      return tool(splitLine(expand(line)), {
        cwd: folder,
        stdin: expand(stdin),
        env: { KUBECONFIG: kubeconfig, HOME: server.folder, ...env },
      });
    },
  };
}

export async function playCase(
  { server, tool }: Side,
  parityCase: ParityCase,
): Promise<Transcript> {
  const workspace = await createWorkspace(server, parityCase.name, parityCase.files);
  const prepare = async (lines: readonly string[]): Promise<void> => {
    for (const line of lines) {
      const { exitCode, stderr } = await workspace.run(kubectl, line);
      if (exitCode !== 0) throw new Error(`kubectl ${line}: ${stderr}`);
    }
  };
  await prepare(parityCase.setup ?? []);
  const steps: (RunResult & { step: Step })[] = [];
  for (const step of parityCase.steps.map(toStep)) {
    const { meanwhile, normalize = (text: string): string => text } = step;
    const [result] = await Promise.all([
      workspace.run(step.kubectl ? kubectl : tool, step),
      meanwhile && sleep(meanwhile.afterMs).then(() => prepare(meanwhile.lines)),
    ]);
    steps.push({ ...result, step, stdout: normalize(withoutVolatileOutput(result.stdout)) });
  }
  const paths = [...commonPaths(workspace.namespace), ...(parityCase.stored ?? [])];
  const stored = await Promise.all(
    paths.map(async (path) => [
      path,
      await storedObjects(server, path.replaceAll("$NS", workspace.namespace)),
    ]),
  );
  return { steps, stored: Object.fromEntries(stored) };
}

function toStep(step: string | Step): Step {
  return typeof step === "string" ? { line: step } : step;
}
