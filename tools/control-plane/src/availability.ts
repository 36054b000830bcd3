import { findBinaries } from "./binaries.js";

/** Whether real Kubernetes binaries are at hand. Suites that need them skip otherwise. */
export const hasControlPlane: boolean = findBinaries() !== undefined;

/** The folder of public manifests with the real server's verdicts, or `""` where there is none. */
export const corpus: string = process.env.KUBETS_CORPUS ?? "";
