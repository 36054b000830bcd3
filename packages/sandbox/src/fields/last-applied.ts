import { parseJson, type Schema, toJson, type Unstructured } from "@kubets/apimachinery";
import * as E from "fp-ts/lib/Either.js";
import { textAt } from "../store/json-fields.js";
import { withMetadata } from "../store/stored-object.js";
import { difference, type FieldSet, noFields, union } from "./field-set.js";
import { changesBetween, fieldsOf } from "./ownership.js";

/** What the server does for the manager `kubectl`, so that it can move on from client-side apply. */

const annotation = "kubectl.kubernetes.io/last-applied-configuration";
const maxAnnotationBytes = 256 * 1024;

/** The fields that still are as client-side apply left them. Taking these over is no conflict. */
export function fieldsOfLastApplied(schema: Schema, live: Unstructured): FieldSet {
  const parsed = parseJson(live.metadata?.annotations?.[annotation] ?? "");
  if (E.isLeft(parsed) || textAt(parsed.right, "apiVersion") !== live.apiVersion) return noFields;
  const { written, removed } = changesBetween(schema, parsed.right, live);
  return difference(fieldsOf(schema, parsed.right), union(written, removed));
}

/** Keeps the annotation current where there is one, so that client-side apply can resume. */
export function withLastApplied(object: Unstructured, applied: Unstructured): Unstructured {
  const { [annotation]: previous, ...others } = object.metadata?.annotations ?? {};
  if (!previous) return object;
  const { [annotation]: own, ...appliedOthers } = applied.metadata?.annotations ?? {};
  const recorded =
    own === undefined ? applied : withMetadata(applied, { annotations: appliedOthers });
  const annotations = { ...others, [annotation]: `${toJson(recorded)}\n` };
  const fits = Buffer.byteLength(Object.entries(annotations).flat().join("")) <= maxAnnotationBytes;
  return withMetadata(object, { annotations: fits ? annotations : others });
}
