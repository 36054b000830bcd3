import fc from "fast-check";

const word = fc.constantFrom("a", "web", "cpu", "x-1", "yes");
const count = fc.integer({ min: 1, max: 99 });
const amount = fc.constantFrom("1", "500m", "2Gi");

/** Random values of a schema. `refine` maps a type's short name to a function of its arbitrary. */
export function arbitraryOf(schema, refine, depth = 0) {
  const plain = build(schema, refine, depth);
  const name = schema.title?.split(".").slice(-2);
  return (refine[name?.join(".")] ?? refine[name?.[1]])?.(plain) ?? plain;
}

function build(schema, refine, depth) {
  const child = (member) => arbitraryOf(member, refine, depth + 1);
  if (schema.format === "quantity") return amount;
  if (schema.format === "date-time") return fc.constant("2024-05-06T07:08:09Z");
  if (schema.format === "byte") return fc.constant("aGk=");
  if (schema.format === "int64") return fc.oneof(count, fc.constant(2n ** 60n + 1n));
  if (schema["x-kubernetes-int-or-string"]) return fc.oneof(count, word);
  if (schema.items) return fc.array(child(schema.items), { minLength: 1, maxLength: 2 });
  if (schema.additionalProperties) {
    const limits = { minKeys: 1, maxKeys: 2, noNullPrototype: true };
    return fc.dictionary(word, child(schema.additionalProperties), limits);
  }
  if (schema.properties) {
    const requiredKeys = schema.required ?? [];
    // No conversion looks inside these, and they are large or endless.
    const isOpaque =
      depth > 7 || /\.(PodSpec|JSONSchemaProps|PersistentVolumeSpec)$/.test(schema.title);
    const fields = Object.entries(schema.properties)
      .filter(([name]) => !isOpaque || requiredKeys.includes(name) || name === "type")
      .map(([name, member]) => [name, arbitraryOf(member, refine, isOpaque ? 8 : depth + 1)]);
    return fc.record(Object.fromEntries(fields), { requiredKeys, noNullPrototype: true });
  }
  const scalars = { string: word, integer: count, number: count, boolean: fc.boolean() };
  return scalars[schema.type] ?? fc.constant({ any: "thing" });
}
