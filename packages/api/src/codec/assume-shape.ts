import type { JsonObject, Unstructured } from "@kubets/apimachinery";
import type { KindDefinition } from "../rules/definition.js";

/**
 * Types a wire form of a kind as that kind. The codec's guard would be too strict: a wire form may
 * lack a required pointer, such as a Deployment's selector, and validation has to say so.
 */
export function assumeShape<A extends JsonObject>(wireForm: JsonObject): A {
  return wireForm as A;
}

/** Lets a definition stand in a table of kinds, where only wire forms of its own kind reach it. */
export function define<A extends Unstructured>(definition: KindDefinition<A>): KindDefinition {
  return definition as unknown as KindDefinition;
}
