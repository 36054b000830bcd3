import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { KubeError } from "../errors/kube-error.js";
import { type GroupVersionKind, groupVersionKindOf } from "../group-version/group-version.js";
import type { KubeObject } from "../unstructured/unstructured.js";
import { convertObject, toHub, toVersion } from "./conversion.js";
import { metadataLabels } from "./field-labels.js";
import type { KnownType, KnownTypes } from "./known-types.js";
import { itemKindOf, openList } from "./lists.js";
import type { Registration } from "./registration.js";
import type { AnyKindCodec } from "./registry.js";
import type { ObjectConvertor, Scheme } from "./roles.js";
import { readAs, tagAs } from "./tagging.js";
import { decodeObject, encodeObject } from "./wire.js";

export function createScheme(registration: Registration): Scheme {
  const { types } = registration;
  return {
    name: types.schemeName,
    new: (gvk) => E.map(() => tagAs(gvk, {}))(types.get(gvk)),
    recognizes: (gvk) => types.find(gvk) !== undefined,
    objectKinds: (subject) => objectKinds(types, subject),
    codecFor: (gvk) => E.map(({ codec }: KnownType) => codec)(types.get(gvk)),
    knownTypes: ({ group, version }) =>
      new Map(
        types
          .all()
          .filter(({ gvk }) => gvk.group === group && gvk.version === version)
          .map(({ gvk, codec }) => [gvk.kind, codec]),
      ),
    isUnversioned(gvk) {
      const type = types.find(gvk);
      return type !== undefined && types.isUnversioned(type.codec);
    },
    decode: (value, options) => decodeObject(types, value, options),
    encode: (object) => encodeObject(types, object),
    default: (object) => withDefaults(registration, object),
    ...convertor(registration),
    versionsOf(gvk) {
      const type = types.find(gvk);
      return type ? types.versionsOf(type).map((version) => version.gvk) : [];
    },
    observedVersions: () => types.observed(),
    prioritizedVersions: (group) => types.prioritized(group),
    preferredVersion: (group) => types.prioritized(group)[0],
  };
}

function objectKinds(
  types: KnownTypes,
  subject: AnyKindCodec | KubeObject,
): E.Either<KubeError, GroupVersionKind[]> {
  const isObject = "apiVersion" in subject;
  const gvk = isObject ? groupVersionKindOf(subject) : subject.gvk;
  const codec = isObject ? types.find(gvk)?.codec : subject;
  const kinds = types.all().flatMap((type) => (type.codec === codec ? [type.gvk] : []));
  return kinds.length > 0 ? E.right(kinds) : E.left(types.notRegistered(gvk));
}

function withDefaults<A extends KubeObject>(registration: Registration, object: A): A;
function withDefaults(registration: Registration, object: KubeObject): KubeObject {
  const gvk = groupVersionKindOf(object);
  const list = openList(registration.types, object);
  if (list) {
    const items = list.items.map((item) => withDefaults(registration, item));
    return tagAs(gvk, { ...object, items });
  }
  const type = registration.types.find(gvk);
  const filled = type && registration.defaulters.get(type.codec)?.(object);
  return filled && E.isRight(filled) ? tagAs(gvk, filled.right) : object;
}

function convertor(registration: Registration): ObjectConvertor {
  const { types } = registration;
  return {
    convert(object, to) {
      const isList = openList(types, object)?.itemType !== undefined;
      const mismatch = (): KubeError =>
        new KubeError("BadUsage", `cannot convert ${object.kind} to ${to.gvk.kind}`);
      if (isList && !to.gvk.kind.endsWith("List")) return E.left(mismatch());
      const target = isList ? itemKindOf(to.gvk) : to.gvk;
      return pipe(
        convertObject(registration, object, () => types.get(target)),
        E.filterOrElse(({ kind }) => kind === to.gvk.kind, mismatch),
        E.flatMap(readAs(to)),
      );
    },
    convertToVersion: (object, target) =>
      convertObject(registration, object, toVersion(types, target)),
    convertToHub: (object) => convertObject(registration, object, toHub(types)),
    convertFieldLabel: (gvk, label, value) =>
      pipe(
        types.get(gvk),
        E.flatMap(({ codec }) =>
          (registration.fieldLabels.get(codec) ?? metadataLabels)(label, value),
        ),
      ),
  };
}
