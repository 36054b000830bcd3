import {
  isNotFound,
  type KubeError,
  type RESTMapping,
  type Unstructured,
} from "@kubets/apimachinery";
import type { Info } from "@kubets/cli-runtime";
import type { KubeContext } from "@kubets/client";
import * as E from "fp-ts/lib/Either.js";
import type { Settings } from "../job.js";
import type { AppliedObject } from "../options.js";
import { removeObject } from "../remove-object.js";
import { allowlistScope } from "./allowlist.js";
import { openApplySet } from "./apply-set.js";
import type { PruneScope } from "./scope.js";

/** Pruning for one run: the manifests to apply, which it may have labelled, and the step after. */
export interface Pruner {
  readonly infos: readonly Info[];
  prune(applied: readonly AppliedObject[]): AsyncIterable<E.Either<KubeError, AppliedObject>>;
}

export async function startPruning(
  context: KubeContext,
  infos: readonly Info[],
  settings: Settings,
): Promise<E.Either<KubeError, Pruner>> {
  const applySet = settings.prune?.applySet;
  const scope = await (applySet
    ? openApplySet(context, applySet, infos, settings)
    : allowlistScope(context, infos, settings));
  if (E.isLeft(scope)) return scope;
  return E.right({
    infos: scope.right.infos,
    prune: (applied) => prune(context, scope.right, applied, settings),
  });
}

async function* prune(
  { client }: KubeContext,
  scope: PruneScope,
  applied: readonly AppliedObject[],
  settings: Settings,
): AsyncIterable<E.Either<KubeError, AppliedObject>> {
  const { signal, onWarning } = settings;
  const kept = new Set(applied.map(({ object }) => object.metadata?.uid));
  for (const { mapping, namespace } of scope.collections) {
    const listed = await client
      .resource(mapping, { namespace })
      .list({ labelSelector: scope.labelSelector, signal, onWarning });
    if (E.isLeft(listed)) return yield listed;
    for (const object of listed.right.items) {
      if (kept.has(object.metadata?.uid) || !scope.isMember(object)) continue;
      // One object can be listed twice, under two groups or two versions.
      kept.add(object.metadata?.uid);
      const removed =
        settings.dryRun === "client"
          ? E.right(undefined)
          : await removeObject(client, infoOf(mapping, object), settings);
      if (E.isLeft(removed) && !isNotFound(removed.left)) return yield removed;
      yield E.right({ action: "pruned", object, previous: object });
    }
  }
  const finished = await scope.finish?.();
  if (finished && E.isLeft(finished)) yield finished;
}

function infoOf(mapping: RESTMapping, object: Unstructured): Info {
  const { name = "", namespace = "" } = object.metadata ?? {};
  return { mapping, object, name, namespace, origin: "server" };
}
