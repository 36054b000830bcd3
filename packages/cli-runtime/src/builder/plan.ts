import type { KubeError, RESTMapping, Unstructured } from "@kubets/apimachinery";
import type { CallOptions, KubeContext } from "@kubets/client";
import type { Either } from "fp-ts/lib/Either.js";
import type { FileOptions } from "../sources/read-documents.js";
import type { LocalInfo } from "../visitors/info.js";
import type { Decorator, Visitor } from "../visitors/visitor.js";

/** What a Builder has been told so far. */
export interface Plan {
  readonly context?: KubeContext;
  readonly call: CallOptions;
  readonly files?: FileOptions;
  readonly manifests?: Visitor<LocalInfo>;
  readonly args?: readonly string[];
  readonly labelSelector?: string;
  readonly fieldSelector?: string;
  readonly selectAll?: boolean;
  readonly namespace?: string;
  readonly defaultNamespace?: boolean;
  readonly requireNamespace?: boolean;
  readonly allNamespaces?: boolean;
  readonly decode?: (object: Unstructured) => Either<KubeError, unknown>;
  readonly check?: (object: Unstructured) => Either<KubeError, unknown>;
  readonly knownKinds?: readonly RESTMapping[];
  readonly flatten?: boolean;
  readonly latest?: boolean;
  readonly namesOnly?: boolean;
  readonly subresource?: string;
  readonly pageSize?: number;
  readonly continueOnError?: boolean;
  readonly decorators: readonly Decorator[];
}

export function hasFiles({ files }: Plan): boolean {
  return (files?.files?.length ?? 0) > 0 || files?.kustomize !== undefined;
}

export function hasManifests(plan: Plan): boolean {
  return hasFiles(plan) || plan.manifests !== undefined;
}
