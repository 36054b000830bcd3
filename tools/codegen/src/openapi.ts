/** The parts of an OpenAPI v2 or v3 schema that generation reads. */
export interface OpenApiSchema {
  readonly type?: string;
  readonly format?: string;
  readonly default?: unknown;
  readonly enum?: readonly string[];
  readonly $ref?: string;
  readonly allOf?: readonly OpenApiSchema[];
  readonly items?: OpenApiSchema;
  readonly additionalProperties?: OpenApiSchema;
  readonly properties?: Readonly<Record<string, OpenApiSchema>>;
  readonly required?: readonly string[];
  readonly "x-kubernetes-group-version-kind"?: readonly {
    readonly group: string;
    readonly version: string;
    readonly kind: string;
  }[];
  readonly "x-kubernetes-list-type"?: string;
  readonly "x-kubernetes-list-map-keys"?: readonly string[];
  readonly "x-kubernetes-map-type"?: string;
  readonly "x-kubernetes-patch-strategy"?: string;
  readonly "x-kubernetes-patch-merge-key"?: string;
}

/** Named schemas, by OpenAPI name: `io.k8s.api.apps.v1.Deployment`. */
export type Definitions = ReadonlyMap<string, OpenApiSchema>;

export const metaPackage = "io.k8s.apimachinery.pkg.apis.meta.v1";

/** The name of the definition that a schema refers to. Version 3 wraps a reference in `allOf`. */
export function referenceOf(schema: OpenApiSchema): string | undefined {
  return (schema.$ref ?? schema.allOf?.[0]?.$ref)?.split("/").at(-1);
}

/** Every definition that a schema names directly. */
export function referencesIn(schema: OpenApiSchema): string[] {
  const children = [
    schema.items,
    schema.additionalProperties,
    ...Object.values(schema.properties ?? {}),
  ];
  const own = referenceOf(schema);
  return own ? [own] : children.flatMap((child) => (child ? referencesIn(child) : []));
}

export function lookUp(definitions: Definitions, name: string): OpenApiSchema {
  const definition = definitions.get(name);
  if (!definition) throw new Error(`no definition ${name}`);
  return definition;
}

export function shortName(name: string): string {
  return name.slice(name.lastIndexOf(".") + 1);
}

export function packageOf(name: string): string {
  return name.slice(0, name.lastIndexOf("."));
}

/** The `apiVersion` of a definition that is a kind. Options belong to every version, so to none. */
export function apiVersionOf(definition: OpenApiSchema): string | undefined {
  const [gvk, ...others] = definition["x-kubernetes-group-version-kind"] ?? [];
  if (!gvk || others.length > 0) return undefined;
  return gvk.group === "" ? gvk.version : `${gvk.group}/${gvk.version}`;
}
