import * as E from "fp-ts/lib/Either.js";
import { fs, path } from "../builtins.js";
import type { ClusterEntry, UserEntry } from "./document.js";
import { readConfigFile } from "./files.js";
import type { Environment } from "./load.js";

/** What a pod is told about the cluster that it runs in. */
export interface PodSettings {
  readonly cluster: ClusterEntry;
  readonly user: UserEntry;
  readonly namespace: string;
}

/** The settings of the pod that this process runs in, if it runs in one that has a token. */
export function podSettings(
  env: Environment,
  folder = "/var/run/secrets/kubernetes.io/serviceaccount",
): PodSettings | undefined {
  const { KUBERNETES_SERVICE_HOST: host, KUBERNETES_SERVICE_PORT: port } = env;
  if (!host || !port) return undefined;
  const tokenFile = path().join(folder, "token");
  if (!fs().existsSync(tokenFile)) return undefined;
  const authority = path().join(folder, "ca.crt");
  const namespace = readConfigFile("namespace", path().join(folder, "namespace"));
  return {
    cluster: {
      server: `https://${host.includes(":") ? `[${host}]` : host}:${port}`,
      "certificate-authority": fs().existsSync(authority) ? authority : undefined,
    },
    user: { tokenFile },
    namespace: env.POD_NAMESPACE || (E.isRight(namespace) ? namespace.right.toString().trim() : ""),
  };
}
