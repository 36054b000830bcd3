import { type Definitions, metaPackage, type OpenApiSchema } from "./openapi.js";

const text: OpenApiSchema = { type: "string" };
const meta = (name: string): OpenApiSchema => ({ $ref: `${metaPackage}.${name}` });
const listOf = (items: OpenApiSchema): OpenApiSchema => ({
  type: "array",
  items,
  "x-kubernetes-list-type": "atomic",
});
const rawObject: OpenApiSchema = { $ref: "io.k8s.apimachinery.pkg.runtime.RawExtension" };
const anyValue: OpenApiSchema = {};

function object(properties: Record<string, OpenApiSchema>, ...required: string[]): OpenApiSchema {
  return { type: "object", properties, required };
}

function kind(group: string, name: string, schema: OpenApiSchema): OpenApiSchema {
  return { ...schema, "x-kubernetes-group-version-kind": [{ group, version: "v1", kind: name }] };
}

const metaTypes: Record<string, OpenApiSchema> = {
  Table: kind(
    "meta.k8s.io",
    "Table",
    object(
      {
        columnDefinitions: listOf(meta("TableColumnDefinition")),
        metadata: meta("ListMeta"),
        rows: listOf(meta("TableRow")),
      },
      "columnDefinitions",
      "rows",
    ),
  ),
  TableColumnDefinition: object(
    {
      description: text,
      format: text,
      name: text,
      priority: { type: "integer", format: "int32" },
      type: text,
    },
    "name",
    "type",
  ),
  TableRow: object(
    { cells: listOf(anyValue), conditions: listOf(meta("TableRowCondition")), object: rawObject },
    "cells",
  ),
  TableRowCondition: object(
    { message: text, reason: text, status: text, type: text },
    "status",
    "type",
  ),
  PartialObjectMetadata: kind(
    "meta.k8s.io",
    "PartialObjectMetadata",
    object({ metadata: meta("ObjectMeta") }),
  ),
  PartialObjectMetadataList: kind(
    "meta.k8s.io",
    "PartialObjectMetadataList",
    object({ items: listOf(meta("PartialObjectMetadata")), metadata: meta("ListMeta") }, "items"),
  ),
};

/** Types that servers and kubectl exchange, but that no OpenAPI document has. */
export const unpublished: Definitions = new Map([
  ...Object.entries(metaTypes).map(([name, schema]): [string, OpenApiSchema] => [
    `${metaPackage}.${name}`,
    schema,
  ]),
  [
    "io.k8s.api.core.v1.List",
    kind("", "List", object({ items: listOf(rawObject), metadata: meta("ListMeta") }, "items")),
  ],
]);
