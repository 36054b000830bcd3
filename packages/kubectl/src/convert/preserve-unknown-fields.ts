import { CustomResourceDefinition, type JSONSchemaProps } from "@kubets/api/apiextensions/v1";
import type { Unstructured } from "@kubets/apimachinery";

/**
 * A v1beta1 CRD keeps the fields that its schema does not name, and may have no schema at all. A
 * server refuses both in v1, where the schema has to say it, on every object. This says it there.
 */
export function preserveUnknownFields(object: Unstructured): Unstructured {
  if (!CustomResourceDefinition.is(object) || !object.spec.preserveUnknownFields) return object;
  const { preserveUnknownFields: _, ...spec } = object.spec;
  const versions = spec.versions.map((version) => ({
    ...version,
    schema: { openAPIV3Schema: openRoot(version.schema?.openAPIV3Schema ?? {}) },
  }));
  return { ...object, spec: { ...spec, versions } };
}

function openRoot(schema: JSONSchemaProps): JSONSchemaProps {
  const root = open({ type: "object", ...schema });
  // A server knows these three, and wants only their types.
  const { apiVersion, kind, metadata } = schema.properties ?? {};
  const known = {
    ...(apiVersion && { apiVersion: { type: "string", ...apiVersion } }),
    ...(kind && { kind: { type: "string", ...kind } }),
    ...(metadata && { metadata: namesOnly(metadata) }),
  };
  return root.properties ? { ...root, properties: { ...root.properties, ...known } } : root;
}

/** The fields of `metadata` that a v1 schema may restrict. */
export const restrictableMetadata: readonly string[] = ["generateName", "name"];

function namesOnly({ properties = {} }: JSONSchemaProps): JSONSchemaProps {
  const names = Object.entries(properties)
    .filter(([field]) => restrictableMetadata.includes(field))
    .map(([field, schema]) => [field, { type: "string", ...schema }]);
  return { type: "object", ...(names.length > 0 && { properties: Object.fromEntries(names) }) };
}

function open(schema: JSONSchemaProps): JSONSchemaProps {
  if (isIntOrString(schema)) {
    const anyOf = [{ type: "integer" }, { type: "string" }];
    return { ...schema, ...(schema.anyOf && { anyOf }), "x-kubernetes-int-or-string": true };
  }
  const { type, properties, items, additionalProperties: values } = schema;
  const isMap = typeof values === "object";
  const keepsUnknown = type === undefined || (type === "object" && !isMap);
  return {
    ...schema,
    ...(keepsUnknown && { "x-kubernetes-preserve-unknown-fields": true }),
    ...(isMap && { additionalProperties: open(values) }),
    ...(type === "array" && !Array.isArray(items) && { items: open(items ?? {}) }),
    ...(type === undefined && items && !Array.isArray(items) && { items: open(items) }),
    ...(properties && {
      properties: Object.fromEntries(
        Object.entries(properties).map(([name, member]) => [name, open(member)]),
      ),
    }),
  };
}

function isIntOrString({ type, anyOf = [], ...schema }: JSONSchemaProps): boolean {
  const types = anyOf.map((option) => (Object.keys(option).length === 1 ? option.type : "")).sort();
  const isPair = type === undefined && types.join() === "integer,string";
  return isPair || (anyOf.length === 0 && schema["x-kubernetes-int-or-string"] === true);
}
