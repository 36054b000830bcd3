import type { JsonObject, JsonValue, Schema } from "@kubets/apimachinery";
import { getKey, isJsonObject, memberSchema } from "@kubets/apimachinery/internal";

/** Whether any field, at any depth outside `metadata`, is `null`. */
export function hasNulls({ metadata: _, ...content }: JsonObject): boolean {
  const isOrHasNull = (value: JsonValue | undefined): boolean =>
    value === null || (typeof value === "object" && Object.values(value).some(isOrHasNull));
  return isOrHasNull(content);
}

/** A manifest to create: `null` means unset, except where the schema makes it a value. */
export function withoutNulls<A extends JsonObject>(object: A, schema: Schema | undefined): A {
  const copy = structuredClone(object);
  deleteNulls(copy, schema);
  return copy;
}

function deleteNulls(value: JsonValue | undefined, schema: Schema | undefined): void {
  if (Array.isArray(value)) {
    for (const item of value) deleteNulls(item, schema?.items);
  } else if (isJsonObject(value)) {
    for (const key of Object.keys(value)) {
      const member = memberSchema(schema, key);
      if (value[key] === null && !member?.nullable) delete value[key];
      else deleteNulls(value[key], member);
    }
  }
}

/** Puts into a merged object the manifest's nullable nulls, which a merge patch reads as deletions. */
export function restoreNulls(merged: JsonObject, manifest: JsonObject, schema: Schema): JsonObject {
  const restored = Object.entries(manifest).flatMap(([key, value]): [string, JsonValue][] => {
    const member = memberSchema(schema, key);
    const target = getKey(merged, key);
    if (value === null) return member?.nullable ? [[key, null]] : [];
    const descends = member && isJsonObject(value) && isJsonObject(target);
    return descends ? [[key, restoreNulls(target, value, member)]] : [];
  });
  return { ...merged, ...Object.fromEntries(restored) };
}
