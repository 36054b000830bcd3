import { KubeError, type Unstructured } from "@kubets/apimachinery";
import type { Client, DeleteOptions, Patch, PatchOptions, WriteOptions } from "@kubets/client";
import * as E from "fp-ts/lib/Either.js";
import type { Info } from "../visitors/info.js";
import { withoutEcho } from "./without-echo.js";

type Answer = Promise<E.Either<KubeError, Unstructured>>;

/** The verbs of one object. */
export interface ResourceHelper {
  get(): Answer;
  /** Creates the Info's object, or another in its place. A `resourceVersion` in it is ignored. */
  create(object?: Unstructured): Answer;
  /** Replaces the object. One without a `resourceVersion` replaces whichever version is stored. */
  replace(object?: Unstructured): Answer;
  patch(patch: Patch, options?: Pick<PatchOptions, "force">): Answer;
  delete(options?: DeleteOptions): Answer;
}

/**
 * Binds a client to one object and to the options that all calls about it share.
 *
 * @example
 * const helper = resourceHelper(context.client, info, { fieldManager: "acme" });
 * await helper.patch({ type: "merge", body: { spec: { paused: true } } });
 */
export function resourceHelper(
  client: Client,
  info: Info,
  shared: WriteOptions = {},
): ResourceHelper {
  const resource = client.resource(info.mapping, { namespace: info.namespace || undefined });
  const { signal, onWarning, timeoutMs, subresource, dryRun } = shared;
  const call = { signal, onWarning, timeoutMs };
  const named = async (request: () => Answer): Answer =>
    info.name === ""
      ? E.left(new KubeError("Invalid", "resource name may not be empty"))
      : E.mapLeft(withoutEcho)(await request());
  const get = (): Answer => named(() => resource.get(info.name, { ...call, subresource }));

  return {
    get,
    create: (object = info.object) => resource.create(withVersion(object, undefined), shared),
    async replace(object = info.object) {
      const base = object.metadata?.resourceVersion ? E.right(object) : await get();
      if (E.isLeft(base)) return base;
      const versioned = withVersion(object, base.right.metadata?.resourceVersion);
      return named(() => resource.update(versioned, shared));
    },
    patch: (patch, options) =>
      named(() => resource.patch(info.name, patch, { ...shared, ...options })),
    delete: (options) => named(() => resource.delete(info.name, { ...call, dryRun, ...options })),
  };
}

function withVersion(object: Unstructured, resourceVersion: string | undefined): Unstructured {
  if (object.metadata?.resourceVersion === resourceVersion) return object;
  return { ...object, metadata: { ...object.metadata, resourceVersion } };
}
