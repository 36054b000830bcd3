import type { Schema } from "@kubets/apimachinery";
import { type FoundUnion, findUnions } from "./find-unions.js";
import { builderCall, type Generated, scalar } from "./scalars.js";
import { block, docComment, pascalCase, propertyKey, stringLiteral } from "./source-text.js";

interface Field extends Generated {
  readonly name: string;
  readonly isOptional: boolean;
  readonly description?: string | undefined;
}

const text: Schema = { type: "string" };
const metadata: Field = {
  name: "metadata",
  isOptional: true,
  type: "ObjectMeta",
  codec: "ObjectMeta",
};

/** Writes a type and a codec of the same name for each object in some schemas, innermost first. */
export class Declarations {
  readonly texts: string[] = [];
  /** The imported names that the texts use. */
  readonly uses: Set<string> = new Set();
  readonly #names = new Set<string>();

  /** Declares one version of a kind, and gives its name. */
  addKind(apiVersion: string, kind: string, version: string, schema: Schema): string {
    const name = this.#reserve(pascalCase(kind) + pascalCase(version));
    const {
      apiVersion: _apiVersion,
      kind: _kind,
      metadata: _metadata,
      ...properties
    } = schema.properties ?? {};
    const fields = [metadata, ...this.#fields({ ...schema, properties }, name)];
    const tags = Object.entries({ apiVersion, kind }).map(
      ([key, value]) => `  ${key}: ${stringLiteral(value)};`,
    );
    const args = [stringLiteral(apiVersion), stringLiteral(kind), codecBlock(fields)];
    this.#declare(name, "KindCodec", schema, {
      type: block([...tags, ...fields.map(typeLine)]),
      codec: builderCall("k.kind", args, schema),
    });
    return name;
  }

  #value(schema: Schema, name: string): Generated {
    const { type, codec } = this.#nonNull(schema, name);
    return schema.nullable
      ? { type: `${type} | null`, codec: `k.nullable(${codec})` }
      : { type, codec };
  }

  #nonNull(schema: Schema, name: string): Generated {
    const { items, additionalProperties } = schema;
    if (schema.type === "array") {
      const { type, codec } = this.#value(items ?? {}, `${name}Item`);
      return {
        type: /^[\w.]+$/.test(type) ? `${type}[]` : `(${type})[]`,
        codec: builderCall("k.array", [codec], schema),
      };
    }
    if (schema.type === "object" && typeof additionalProperties === "object") {
      const { type, codec } = this.#value(additionalProperties, `${name}Value`);
      return { type: `Record<string, ${type}>`, codec: builderCall("k.record", [codec], schema) };
    }
    const isOpen = additionalProperties === true || schema["x-kubernetes-preserve-unknown-fields"];
    if (schema.type === "object" && (schema.properties || !isOpen))
      return this.#object(schema, name);
    const generated = scalar(
      additionalProperties === true
        ? { ...schema, "x-kubernetes-preserve-unknown-fields": true }
        : schema,
    );
    this.uses.add(generated.type);
    return generated;
  }

  #object(source: Schema, wanted: string): Generated {
    const name = this.#reserve(wanted);
    const schema = source["x-kubernetes-embedded-resource"] ? withResourceFields(source) : source;
    const fields = this.#fields(schema, name);
    if (schema !== source) fields.push(metadata);
    const unions = findUnions(schema);
    const others = fields.filter(
      (field) => !unions.some(({ members }) => members.includes(field.name)),
    );
    const rules = schema["x-kubernetes-validations"]?.filter(
      (rule) => !unions.some((union) => union.rule === rule),
    );
    const keywords = { ...schema, "x-kubernetes-validations": rules?.length ? rules : undefined };
    const parts = unions.map((union, index) =>
      this.#union(union, fields, index === 0 && others.length === 0 ? keywords : {}),
    );
    if (others.length > 0 || unions.length === 0) {
      const type = others.length > 0 ? block(others.map(typeLine)) : "Record<never, never>";
      parts.unshift({ type, codec: builderCall("k.object", [codecBlock(others)], keywords) });
    }
    if (parts.length > 1) this.uses.add("combine");
    const whole = parts.reduce((left, right) => ({
      type: `${left.type} & ${right.type}`,
      codec: `combine(${left.codec}, ${right.codec})`,
    }));
    this.#declare(name, "Codec", schema, whole);
    return { type: name, codec: name };
  }

  #union(
    { members, allowsNone }: FoundUnion,
    fields: readonly Field[],
    keywords: Schema,
  ): Generated {
    const [type, builder] = allowsNone ? ["AtMostOneOf", "atMostOneOf"] : ["OneOf", "oneOf"];
    this.uses.add(type).add(builder);
    const chosen = members.flatMap((member) => fields.filter(({ name }) => name === member));
    const entries = chosen.map((field) => ({ ...field, isOptional: false }));
    return {
      type: `${type}<${block(entries.map(typeLine))}>`,
      codec: builderCall(builder, [codecBlock(entries)], keywords),
    };
  }

  /** A required field with a default is optional here: a manifest may leave it out. */
  #fields({ properties = {}, required = [] }: Schema, owner: string): Field[] {
    return Object.entries(properties).map(([name, schema]) => ({
      ...this.#value(schema, owner + (pascalCase(name) || "Field")),
      ...{ name, description: schema.description },
      isOptional: !required.includes(name) || schema.default !== undefined,
    }));
  }

  #declare(
    name: string,
    codecType: string,
    { description }: Schema,
    { type, codec }: Generated,
  ): void {
    const declaration = `export const ${name}: k.${codecType}<${name}> = ${codec};`;
    this.texts.push(`${docComment(description)}export type ${name} = ${type};\n${declaration}`);
  }

  #reserve(wanted: string): string {
    let name = wanted;
    for (let count = 2; this.#names.has(name) || importedNames.test(name); count++)
      name = `${wanted}_${count}`;
    this.#names.add(name);
    return name;
  }
}

/** A kind and a version can spell one of these between them, as `Object` and `meta` do. */
const importedNames = /^(ObjectMeta|AddToScheme|JsonObject|JsonValue|OneOf|AtMostOneOf|Record)$/;

function withResourceFields(schema: Schema): Schema {
  const { metadata: _metadata, ...properties } = schema.properties ?? {};
  return { ...schema, properties: { apiVersion: text, kind: text, ...properties } };
}

function typeLine({ name, isOptional, type, description }: Field): string {
  return `${docComment(description, "  ")}  ${propertyKey(name)}${isOptional ? "?" : ""}: ${type};`;
}

function codecBlock(fields: readonly Field[]): string {
  return block(
    fields.map(
      ({ name, isOptional, codec }) =>
        `  ${propertyKey(name)}: ${isOptional ? `k.optional(${codec})` : codec},`,
    ),
  );
}
