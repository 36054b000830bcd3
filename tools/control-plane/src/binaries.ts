import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

/** The Kubernetes release that kubets is generated from and compared with. */
export const referenceVersion = "1.34.3";

/** The release that the real-server suites run against. */
export const testedVersion: string = process.env.KUBETS_KUBERNETES_VERSION || referenceVersion;

export const howToGetBinaries =
  "Set KUBEBUILDER_ASSETS to a folder with etcd, kube-apiserver and kubectl, " +
  "or put micromamba, mamba or conda on PATH to have them installed from conda-forge.";

/** The path of a program on PATH. */
export function findOnPath(program: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, program)).find((path) => existsSync(path));
}

/**
 * The `bin` folder of a cached conda-forge environment, installed on first use.
 * It is `undefined` where there is no conda tool to install with.
 */
export function condaEnvironment(name: string, packages: readonly string[]): string | undefined {
  const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "kubets");
  const prefix = join(cache, name);
  const complete = join(prefix, ".complete");
  if (existsSync(complete)) return join(prefix, "bin");
  const installer = ["micromamba", "mamba", "conda"].map(findOnPath).find(Boolean);
  if (!installer) return undefined;
  mkdirSync(cache, { recursive: true });
  const result = spawnSync(
    installer,
    ["create", "-y", "-q", "-p", prefix, "--override-channels", "-c", "conda-forge", ...packages],
    { encoding: "utf8" },
  );
  if (result.status !== 0) {
    throw new Error(`could not install ${packages.join(" ")}:\n${result.stdout}${result.stderr}`);
  }
  writeFileSync(complete, "");
  return join(prefix, "bin");
}

/** The folder with etcd, kube-apiserver and kubectl of a release, where it can be had. */
export function findBinaries(version: string = testedVersion): string | undefined {
  const assets = process.env.KUBEBUILDER_ASSETS;
  if (assets && version === testedVersion) {
    const missing = ["etcd", "kube-apiserver", "kubectl"].filter(
      (program) => !existsSync(join(assets, program)),
    );
    if (missing.length > 0) throw new Error(`KUBEBUILDER_ASSETS lacks ${missing.join(", ")}`);
    return assets;
  }
  return condaEnvironment(`kubernetes-${version}`, [
    `kubernetes-server=${version}`,
    `kubernetes-client=${version}`,
    "etcd",
    ...(version === referenceVersion ? ["kustomize"] : []),
  ]);
}
