/** Where to find a cluster and its credentials: kubectl's kubeconfig flags, in camel case. */
export interface KubeconfigOptions {
  /** One file, in place of `KUBECONFIG` and `~/.kube/config`. */
  readonly kubeconfig?: string;
  readonly context?: string;
  readonly cluster?: string;
  readonly user?: string;
  readonly namespace?: string;
  readonly server?: string;
  readonly certificateAuthority?: string;
  readonly insecureSkipTlsVerify?: boolean;
  readonly tlsServerName?: string;
  readonly disableCompression?: boolean;
  readonly clientCertificate?: string;
  readonly clientKey?: string;
  readonly token?: string;
  readonly username?: string;
  readonly password?: string;
  /** The user to impersonate. */
  readonly as?: string;
  readonly asGroups?: readonly string[];
  readonly asUid?: string;
  /** In place of `process.env`, for `KUBECONFIG`, `HOME`, proxies, plugins and a pod's settings. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Where a pod finds `token`, `ca.crt` and `namespace`, if not in the usual place. */
  readonly serviceAccountDir?: string;
}
