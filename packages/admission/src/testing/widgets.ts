import type { JsonObject, Unstructured } from "@kubets/apimachinery";

/** A CRD for `Widget`, whose spec has the given schema. `version` adds to its one version. */
export function widgetCrd(spec: JsonObject, version: JsonObject = {}): Unstructured {
  const status = {
    type: "object",
    properties: { phase: { type: "string", enum: ["Up", "Down"] } },
  };
  const openAPIV3Schema = {
    type: "object",
    properties: { spec: { type: "object", ...spec }, status },
  };
  return {
    apiVersion: "apiextensions.k8s.io/v1",
    kind: "CustomResourceDefinition",
    metadata: { name: "widgets.example.test" },
    spec: {
      group: "example.test",
      scope: "Namespaced",
      names: { kind: "Widget", plural: "widgets" },
      versions: [
        { name: "v1", served: true, storage: true, schema: { openAPIV3Schema }, ...version },
      ],
    },
  };
}

export function widget(spec: JsonObject, others: JsonObject = {}): Unstructured {
  return {
    apiVersion: "example.test/v1",
    kind: "Widget",
    metadata: { name: "w" },
    spec,
    ...others,
  };
}
