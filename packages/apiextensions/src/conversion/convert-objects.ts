import type { JsonObject, KubeError, Scheme, Unstructured } from "@kubets/apimachinery";
import { getPath, isJsonObject, toKubeError } from "@kubets/apimachinery/internal";
import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";

/** Converts all the objects, or says which was the first that could not be. */
export function convertObjects(
  scheme: Scheme,
  objects: readonly JsonObject[],
  apiVersion: string,
): E.Either<KubeError, readonly JsonObject[]> {
  return pipe(
    objects,
    E.traverseArray((object) =>
      pipe(
        // The conversion functions are the user's, and may throw.
        E.tryCatch(() => convert(scheme, object, apiVersion), toKubeError),
        E.flatten,
        E.mapLeft((error) => error.with({ message: `${nameOf(object)}: ${error.message}` })),
      ),
    ),
  );
}

function convert(
  scheme: Scheme,
  object: JsonObject,
  apiVersion: string,
): E.Either<KubeError, JsonObject> {
  if (object.apiVersion === apiVersion) return E.right(object);
  return pipe(
    scheme.decode(object),
    E.flatMap((decoded) => scheme.convertToVersion(decoded, apiVersion)),
    E.flatMap(scheme.encode),
    E.map((converted) => withMetadataOf(object, converted)),
  );
}

/** A conversion may change labels and annotations. The server wants the rest of metadata back. */
function withMetadataOf({ metadata }: JsonObject, converted: Unstructured): JsonObject {
  if (!converted.metadata) return { ...converted, metadata };
  const { labels, annotations } = converted.metadata;
  return {
    ...converted,
    metadata: { ...(isJsonObject(metadata) && metadata), labels, annotations },
  };
}

function nameOf(object: JsonObject): string {
  const parts = ["namespace", "name"].map((key) => getPath(object, "metadata", key));
  return `${String(object.kind)} "${parts.filter((part) => typeof part === "string").join("/")}"`;
}
