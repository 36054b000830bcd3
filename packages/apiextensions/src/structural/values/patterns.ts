import type { KubeError, Schema } from "@kubets/apimachinery";
import { compileRegex } from "@kubets/cel/internal";
import type { Either } from "fp-ts/lib/Either.js";

type Compiled = Either<KubeError, { test(text: string): boolean }>;

const compiled = new WeakMap<Schema, Compiled>();

/** A schema's `pattern`, compiled once. */
export function compilePattern(schema: Schema): Compiled {
  const result = compiled.get(schema) ?? compileRegex(schema.pattern ?? "");
  compiled.set(schema, result);
  return result;
}
