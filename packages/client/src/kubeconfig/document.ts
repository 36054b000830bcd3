import type { JsonValue } from "@kubets/apimachinery";
import * as k from "@kubets/apimachinery/codec";

export interface ClusterEntry {
  server?: string;
  "tls-server-name"?: string;
  "insecure-skip-tls-verify"?: boolean;
  "certificate-authority"?: string;
  "certificate-authority-data"?: string;
  "proxy-url"?: string;
  "disable-compression"?: boolean;
  extensions?: { name?: string; extension?: JsonValue }[];
}

export interface ExecEntry {
  apiVersion?: string;
  command?: string;
  args?: string[];
  env?: { name: string; value?: string }[];
  installHint?: string;
  provideClusterInfo?: boolean;
  interactiveMode?: string;
}

export interface UserEntry {
  "client-certificate"?: string;
  "client-certificate-data"?: string;
  "client-key"?: string;
  "client-key-data"?: string;
  token?: string;
  tokenFile?: string;
  username?: string;
  password?: string;
  as?: string;
  "as-uid"?: string;
  "as-groups"?: string[];
  "as-user-extra"?: Record<string, string[]>;
  "auth-provider"?: { name?: string; config?: Record<string, string> };
  exec?: ExecEntry;
}

export interface ContextEntry {
  cluster?: string;
  user?: string;
  namespace?: string;
}

/** One kubeconfig file. */
export interface KubeconfigDocument {
  kind?: "Config" | "";
  "current-context"?: string;
  clusters?: { name?: string; cluster?: ClusterEntry }[];
  users?: { name?: string; user?: UserEntry }[];
  contexts?: { name?: string; context?: ContextEntry }[];
}

const text = k.optional(k.string());
const texts = k.optional(k.array(k.string()));
const flag = k.optional(k.boolean());

const cluster = k.object({
  server: text,
  "tls-server-name": text,
  "insecure-skip-tls-verify": flag,
  "certificate-authority": text,
  "certificate-authority-data": text,
  "proxy-url": text,
  "disable-compression": flag,
  extensions: k.optional(k.array(k.object({ name: text, extension: k.optional(k.json()) }))),
});

const exec = k.object({
  apiVersion: text,
  command: text,
  args: texts,
  env: k.optional(k.array(k.object({ name: k.string(), value: text }))),
  installHint: text,
  provideClusterInfo: flag,
  interactiveMode: text,
});

const user = k.object({
  "client-certificate": text,
  "client-certificate-data": text,
  "client-key": text,
  "client-key-data": text,
  token: text,
  tokenFile: text,
  username: text,
  password: text,
  as: text,
  "as-uid": text,
  "as-groups": texts,
  "as-user-extra": k.optional(k.record(k.array(k.string()))),
  "auth-provider": k.optional(k.object({ name: text, config: k.optional(k.record(k.string())) })),
  exec: k.optional(exec),
});

const context = k.object({ cluster: text, user: text, namespace: text });

export const KubeconfigDocument: k.Codec<KubeconfigDocument> = k.object({
  kind: k.optional(k.enumeration(["Config", ""])),
  "current-context": text,
  clusters: k.optional(k.array(k.object({ name: text, cluster: k.optional(cluster) }))),
  users: k.optional(k.array(k.object({ name: text, user: k.optional(user) }))),
  contexts: k.optional(k.array(k.object({ name: text, context: k.optional(context) }))),
});
