import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import type { KubeError } from "../errors/kube-error.js";
import {
  formatGroupVersion,
  formatGroupVersionKind,
  type GroupVersionKind,
  groupVersionKindOf,
} from "../group-version/group-version.js";
import type { KubeObject, Unstructured } from "../unstructured/unstructured.js";
import { hubVersion } from "./hub.js";
import type { KnownType, KnownTypes } from "./known-types.js";
import { listKindOf, mapItems, openList } from "./lists.js";
import type { Registration } from "./registration.js";
import type { VersionChooser, VersionTarget } from "./roles.js";
import { checkAs, tagAs } from "./tagging.js";

/** Decides which type an object of some type becomes. */
export type Destination = (source: KnownType) => E.Either<KubeError, KnownType>;

type Converted = E.Either<KubeError, Unstructured>;

/** Converts an object, or each item of a list. */
export function convertObject(
  registration: Registration,
  object: KubeObject,
  destination: Destination,
): Converted {
  const { types } = registration;
  const gvk = groupVersionKindOf(object);
  const list = openList(types, object);
  if (!list) {
    return pipe(
      types.get(gvk),
      E.flatMap((source) =>
        pipe(
          types.isUnversioned(source.codec) ? E.right(source) : destination(source),
          E.flatMap((target) => throughHub(registration, object, source, target)),
        ),
      ),
    );
  }
  const listKind = list.itemType
    ? E.map((target: KnownType) => listKindOf(target.gvk))(destination(list.itemType))
    : E.right(gvk);
  return pipe(
    mapItems(list, (item) => convertObject(registration, item, destination)),
    E.flatMap((items) =>
      E.map((kind: GroupVersionKind) => tagAs(kind, { ...object, items }))(listKind),
    ),
  );
}

function throughHub(
  registration: Registration,
  object: KubeObject,
  source: KnownType,
  target: KnownType,
): Converted {
  if (source.codec === target.codec) return checkAs(target)(object);
  const hub = registration.types.hubOf(source) ?? source;
  const [from, to] = [source, target].map(({ gvk }) => formatGroupVersion(gvk));
  return pipe(
    checkAs(source)(object),
    E.flatMap(step(registration, source, hub)),
    E.flatMap(step(registration, hub, target)),
    E.mapLeft((error) =>
      error.with({
        message: `cannot convert ${object.kind} from ${from} to ${to}: ${error.message}`,
      }),
    ),
  );
}

function step(
  { handWritten, generated, types }: Registration,
  from: KnownType,
  to: KnownType,
): (object: Unstructured) => Converted {
  if (from.codec === to.codec) return (object) => E.right(tagAs(to.gvk, object));
  const convert =
    handWritten.get(from.codec)?.get(to.codec) ?? generated.get(from.codec)?.get(to.codec);
  if (convert) return (object) => pipe(convert(object), E.flatMap(checkAs(to)));
  const [source, target] = [from.gvk, to.gvk].map(formatGroupVersionKind);
  return () =>
    E.left(types.error("NotRegistered", `no conversion leads from ${source} to ${target}`));
}

export function toHub(types: KnownTypes): Destination {
  return (source) => E.right(types.hubOf(source) ?? source);
}

export function toVersion(types: KnownTypes, target: VersionTarget | undefined): Destination {
  return (source) => {
    const versions = types.versionsOf(source).map(({ gvk }) => gvk);
    const names = typeof target === "string" ? [target] : target;
    const chosen = chooserOf(names, { ...source.gvk, version: hubVersion })(versions);
    const type = chosen && types.find(chosen);
    if (type) return E.right(type);
    const wanted = typeof names === "object" ? names.join(" or ") : "the chosen version";
    const subject = `${source.gvk.kind} of ${formatGroupVersion(source.gvk)}`;
    return E.left(types.error("NotRegistered", `${subject} has no counterpart in ${wanted}`));
  };
}

function chooserOf(
  target: readonly string[] | VersionChooser | undefined,
  hub: GroupVersionKind,
): VersionChooser {
  if (typeof target === "function") return target;
  if (target === undefined) return ([preferred]) => preferred;
  return (versions) =>
    target.flatMap((name) =>
      [...versions, hub].filter((gvk) => formatGroupVersion(gvk) === name),
    )[0];
}
