import { KubeError } from "@kubets/apimachinery";
import * as E from "fp-ts/lib/Either.js";
import type { Info, LocalInfo } from "./info.js";

/** Gives a namespace to an object that has none. */
export function setNamespace<I extends LocalInfo>(namespace: string, info: I): I {
  if (info.namespace !== "") return info;
  const metadata = { ...info.object.metadata, namespace };
  return { ...info, namespace, object: { ...info.object, metadata } };
}

/** Refuses an object that names another namespace. */
export function requireNamespace<I extends LocalInfo>(
  namespace: string,
  info: I,
): E.Either<KubeError, I> {
  if (info.namespace === "" || info.namespace === namespace) {
    return E.right(setNamespace(namespace, info));
  }
  const [found, wanted] = [info.namespace, namespace].map((name) => JSON.stringify(name));
  return E.left(
    new KubeError(
      "BadUsage",
      `the namespace from the provided object ${found} does not match the namespace ${wanted}. ` +
        `You must pass '--namespace=${info.namespace}' to perform this operation.`,
    ),
  );
}

/** Takes the namespace off an object whose kind has none. */
export function filterNamespace(info: Info): Info {
  if (info.mapping.namespaced || info.object.metadata?.namespace === undefined) return info;
  const { namespace: _, ...metadata } = info.object.metadata;
  return { ...info, namespace: "", object: { ...info.object, metadata } };
}
