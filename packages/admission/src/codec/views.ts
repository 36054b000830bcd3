import type { JsonObject, Unstructured } from "@kubets/apimachinery";

/** For an object that keeps the apiVersion and kind it came with, and whose metadata is decoded. */
export function asUnstructured(object: JsonObject): Unstructured {
  return object as Unstructured;
}
