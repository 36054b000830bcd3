import type { WebhookClientConfig } from "@kubets/api/apiextensions/v1";
import type { JsonObject, JsonValue, Schema } from "@kubets/apimachinery";
import type { ObjectMeta } from "@kubets/apimachinery/meta/v1";

/** The names of a custom kind. */
export type Names = {
  plural?: string;
  singular?: string;
  kind?: string;
  listKind?: string;
  shortNames?: string[];
  categories?: string[];
};

/** The paths behind a kind's `scale` subresource. */
export type ScalePaths = {
  specReplicasPath?: string;
  statusReplicasPath?: string;
  labelSelectorPath?: string;
};

/** One column of `kubectl get`. */
export type Column = { name?: string; type?: string; format?: string; jsonPath?: string };

/** One entry of `spec.versions`. */
export type Version = {
  name?: string;
  served?: boolean;
  storage?: boolean;
  deprecated?: boolean;
  deprecationWarning?: string;
  schema?: { openAPIV3Schema?: Schema };
  subresources?: { status?: JsonObject; scale?: ScalePaths };
  additionalPrinterColumns?: Column[];
  selectableFields?: { jsonPath?: string }[];
};

/** `spec.conversion`. */
export type Conversion = {
  strategy?: string;
  webhook?: { clientConfig?: WebhookClientConfig; conversionReviewVersions?: string[] };
};

/** A v1 CustomResourceDefinition before validation: well-typed, but any field may be missing. */
export type Definition = {
  metadata?: { name?: string; annotations?: Record<string, string> };
  spec?: {
    group?: string;
    scope?: string;
    names?: Names;
    versions?: Version[];
    conversion?: Conversion;
    preserveUnknownFields?: boolean;
  };
  status?: {
    acceptedNames?: Names;
    storedVersions?: string[];
    conditions?: { type?: string; status?: string }[];
  };
};

/** The typed view of a CRD whose field types the caller has checked. */
export function asDefinition(crd: JsonObject): Definition {
  return crd as Definition;
}

/** Any keyword of a schema, including those that a CRD can carry but may not use. */
export function keyword(schema: Schema, name: string): JsonValue | undefined {
  return (schema as JsonObject)[name];
}

/** The typed view of metadata that has been decoded. */
export function asObjectMeta(metadata: JsonObject): ObjectMeta {
  return metadata as ObjectMeta;
}
