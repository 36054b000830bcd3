import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import type { DecodeOptions } from "../codec/decode.js";
import { badUsage, type KubeError } from "../errors/kube-error.js";
import { groupVersionKindOf } from "../group-version/group-version.js";
import {
  type KubeObject,
  toUnstructured,
  type Unstructured,
} from "../unstructured/unstructured.js";
import { hubVersion } from "./hub.js";
import type { KnownType, KnownTypes } from "./known-types.js";
import { mapItems, openList } from "./lists.js";
import { checkAs, readAs, tagAs } from "./tagging.js";

type Result = E.Either<KubeError, Unstructured>;

export function decodeObject(types: KnownTypes, value: unknown, options?: DecodeOptions): Result {
  return pipe(
    toUnstructured(value),
    E.flatMap((object) => withCodecs(types, object, (type, part) => checkAs(type, options)(part))),
  );
}

export function encodeObject(types: KnownTypes, object: KubeObject): Result {
  return withCodecs(types, object, ({ gvk, codec }, part) =>
    pipe(
      readAs(codec)(part),
      E.map((typed) => tagAs(gvk, codec.encode(typed))),
    ),
  );
}

/** Runs an object's codec, and its items' too where it is a list with no codec that knows them. */
function withCodecs(
  types: KnownTypes,
  object: KubeObject,
  run: (type: KnownType, part: KubeObject) => Result,
): Result {
  const gvk = groupVersionKindOf(object);
  if (gvk.version === hubVersion) {
    const message = `${object.apiVersion} is a hub, which has no wire form: use one of its versions`;
    return badUsage(message);
  }
  const type = types.find(gvk);
  const list = openList(types, object);
  if (!list || (type && list.itemType)) {
    return type ? run(type, object) : E.left(types.notRegistered(gvk));
  }
  return pipe(
    // A List may hold kinds that the scheme lacks, and they stay as they are.
    mapItems(list, (item) => {
      const itemKind = groupVersionKindOf(item);
      const isForeign = !types.find(itemKind) && itemKind.version !== hubVersion;
      return isForeign ? E.right(item) : withCodecs(types, item, run);
    }),
    E.map((items) => tagAs(gvk, { ...object, items })),
    E.flatMap((whole) => (type ? run(type, whole) : E.right(whole))),
  );
}
