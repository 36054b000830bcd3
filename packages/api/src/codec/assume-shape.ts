import type { JsonObject } from "@kubets/apimachinery";

/**
 * Types a wire form of a kind as that kind. The codec's guard would be too strict: a wire form may
 * lack a required pointer, such as a Deployment's selector, and validation has to say so.
 */
export function assumeShape<A extends JsonObject>(wireForm: JsonObject): A {
  return wireForm as A;
}
