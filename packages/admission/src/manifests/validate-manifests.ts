import { groupVersionKindOf, KubeError, type Unstructured } from "@kubets/apimachinery";
import { getPath } from "@kubets/apimachinery/internal";
import * as E from "fp-ts/lib/Either.js";
import { abortedError } from "../pipeline/admission.js";
import { definitionKind } from "../pipeline/built-in.js";
import { KindRegistry } from "../pipeline/kind-registry.js";
import { type Entry, fileOf, type ManifestInput, readEntries, unreadable } from "./entries.js";
import { type Judgement, judge, refusal } from "./judge.js";
import { PreviousObjects } from "./previous-objects.js";
import {
  summarize,
  type ValidationReport,
  type ValidationResult,
  type ValidationWarning,
} from "./report.js";
import { sourceField } from "./source-field.js";

/** Options of {@link validateManifests}. */
export interface ValidateManifestsOptions {
  /** What to check. The CRDs among them are checked, and used for the other objects. */
  readonly manifests: readonly ManifestInput[];
  /** More CRDs, which are used but not checked. Other objects among them are ignored. */
  readonly crds?: readonly ManifestInput[];
  /** The objects as they were before. A manifest that has one here is checked as its update. */
  readonly old?: readonly ManifestInput[];
  /** Skips an object whose CRD is missing, instead of calling it invalid. */
  readonly ignoreMissingSchemas?: boolean;
  /** The namespace of the objects that name none, for pairing them with `old`. */
  readonly namespace?: string;
  readonly signal?: AbortSignal;
}

/**
 * Says which manifests a server would refuse, why, and at which line. An invalid manifest is a
 * result; a `Left` means that `crds` or `old` could not be read.
 *
 * @example
 * const report = unwrap(await validateManifests({ manifests: [{ file: "app.yaml", content }] }));
 * for (const { file, errors } of report.results) {
 *   for (const { line, field, message } of errors) console.log(`${file}:${line}`, field, message);
 * }
 */
export async function validateManifests(
  options: ValidateManifestsOptions,
): Promise<E.Either<KubeError, ValidationReport>> {
  const { manifests, crds = [], old = [], ignoreMissingSchemas = false, signal } = options;
  const registry = new KindRegistry();
  const unusable = addCrds(registry, crds);
  if (unusable) return E.left(unusable);
  const oldObjects = readObjects(old);
  if (E.isLeft(oldObjects)) return oldObjects;
  const previous = new PreviousObjects(
    oldObjects.right.map(({ object }) => object),
    options.namespace,
  );

  const entries = readEntries(manifests);
  if (entries.length === 0 && manifests.length > 0) {
    const location = { file: fileOf(manifests[0]), line: 1, column: 1 };
    entries.push(unreadable(new KubeError("Invalid", "the input holds no objects", { location })));
  }
  for (const { object } of entries) {
    if (E.isRight(object) && isCrd(object.right)) registry.setCrd(object.right);
  }

  const results: ValidationResult[] = [];
  const warnings: ValidationWarning[] = [];
  for (const entry of entries) {
    if (signal?.aborted) return E.left(abortedError(signal));
    const judgement = E.isLeft(entry.object)
      ? refusal(entry.object.left)
      : await judge(entry.object.right, { registry, previous, ignoreMissingSchemas });
    results.push(toResult(entry, judgement));
    const own = judgement.warnings.map((message) => ({ message, location: entry.location }));
    for (const { message, location } of [...entry.warnings, ...own]) {
      warnings.push({ line: 0, column: 0, ...location, message });
    }
  }
  return E.right({ results, warnings, summary: summarize(results) });
}

function isCrd(object: Unstructured): boolean {
  const { group, kind } = groupVersionKindOf(object);
  return group === definitionKind.group && kind === definitionKind.kind;
}

/** Text that does not parse is an error. A document that is no API object is passed over. */
function readObjects(
  inputs: readonly ManifestInput[],
): E.Either<KubeError, { entry: Entry; object: Unstructured }[]> {
  const objects: { entry: Entry; object: Unstructured }[] = [];
  for (const entry of readEntries(inputs)) {
    if (E.isRight(entry.object)) objects.push({ entry, object: entry.object.right });
    else if (entry.object.left.location) return entry.object;
  }
  return E.right(objects);
}

function addCrds(registry: KindRegistry, inputs: readonly ManifestInput[]): KubeError | undefined {
  const objects = readObjects(inputs);
  if (E.isLeft(objects)) return objects.left;
  const crds = objects.right.filter(({ object }) => isCrd(object));
  if (crds.length === 0 && inputs.length > 0) {
    const location = inputs.length === 1 ? { file: fileOf(inputs[0]) } : undefined;
    return new KubeError("BadUsage", "the CRD input holds no CustomResourceDefinition", {
      location,
    });
  }
  for (const { entry, object } of crds) {
    if (groupVersionKindOf(object).version !== definitionKind.version) {
      const message = `${object.apiVersion} is no longer served; \`kubets convert\` moves a CRD to v1`;
      return new KubeError("BadUsage", message, { location: entry.locate("apiVersion") });
    }
    registry.setCrd(object);
  }
  return undefined;
}

function toResult(entry: Entry, { skipped, errors }: Judgement): ValidationResult {
  const { value, object, location } = entry;
  const text = (...path: string[]): string => {
    const found = getPath(value, ...path);
    return typeof found === "string" ? found : "";
  };
  return {
    file: location.file,
    line: location.line ?? 0,
    apiVersion: text("apiVersion"),
    kind: text("kind"),
    namespace: text("metadata", "namespace"),
    name: text("metadata", "name"),
    status: skipped ? "skipped" : errors.length > 0 ? "invalid" : "valid",
    errors: errors.map((error) => {
      const field = E.isRight(object) ? sourceField(error, object.right) : error.field;
      const { line = 0, column = 0 } = field === "" ? location : entry.locate(field);
      return { field: error.field, type: error.type, message: error.message, line, column };
    }),
  };
}
