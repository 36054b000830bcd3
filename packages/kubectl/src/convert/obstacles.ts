import type { Unstructured } from "@kubets/apimachinery";
import { formatFieldError, getPath } from "@kubets/apimachinery/internal";
import * as E from "fp-ts/lib/Either.js";

/** A field of the source to point at, and what to say. */
type Obstacle = readonly [field: string, message: string];

/** What v1 demands and its beta did not, and that only an object's author can supply. */
export async function findObstacles(
  source: Unstructured,
  result: Unstructured,
): Promise<Obstacle[]> {
  if (result.apiVersion === "admissionregistration.k8s.io/v1") return webhookObstacles(result);
  if (result.apiVersion !== "apiextensions.k8s.io/v1") return [];
  return [...missingSchemas(source), ...(await definitionFaults(result))];
}

function webhookObstacles({ webhooks }: Unstructured): Obstacle[] {
  return (Array.isArray(webhooks) ? webhooks : []).flatMap((webhook, index): Obstacle[] => {
    const sideEffects = getPath(webhook, "sideEffects");
    if (sideEffects === "None" || sideEffects === "NoneOnDryRun") return [];
    const field = `webhooks[${index}].sideEffects`;
    return [[field, `${field} is ${sideEffects}, but v1 needs None or NoneOnDryRun`]];
  });
}

function missingSchemas({ spec }: Unstructured): Obstacle[] {
  const versions = getPath(spec, "versions");
  const hasSchemas =
    getPath(spec, "validation", "openAPIV3Schema") ||
    (Array.isArray(versions) && versions.every((version) => getPath(version, "schema")));
  if (hasSchemas || getPath(spec, "preserveUnknownFields") === false) return [];
  return [
    [
      "spec",
      "v1 needs a schema for each version; where it had none, it has one that accepts anything",
    ],
  ];
}

async function definitionFaults(definition: Unstructured): Promise<Obstacle[]> {
  const { createAdmission } = await import("@kubets/admission");
  const verdict = await createAdmission().admit(definition, { fieldValidation: "Ignore" });
  if (E.isRight(verdict)) return [];
  const { fieldErrors, message } = verdict.left;
  const faults = fieldErrors.length > 0 ? fieldErrors.map(formatFieldError) : [message];
  return faults.map((fault) => ["spec", `a server will refuse it in v1: ${fault}`]);
}
