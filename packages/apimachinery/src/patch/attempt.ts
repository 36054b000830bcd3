import * as E from "fp-ts/lib/Either.js";
import { KubeError } from "../errors/kube-error.js";
import type { JsonValue } from "../json/value.js";

const maxNesting = 500;

/** Refuses a value that the recursive walks of this folder could not finish, a cyclic one too. */
export function checkNesting(value: JsonValue | undefined, depth = 1): void {
  if (typeof value !== "object" || value === null) return;
  if (depth > maxNesting) {
    throw new KubeError("Invalid", `cannot patch data nested over ${maxNesting} levels deep`);
  }
  for (const member of Array.isArray(value) ? value : Object.values(value)) {
    if (typeof member === "object") checkNesting(member, depth + 1);
  }
}

/** Runs a walk over `inputs`. The walks throw, which keeps Either out of their inner loops. */
export function attempt<A>(
  inputs: readonly (JsonValue | undefined)[],
  walk: () => A,
): E.Either<KubeError, A> {
  try {
    for (const input of inputs) checkNesting(input);
    return E.right(walk());
  } catch (thrown) {
    if (thrown instanceof KubeError) return E.left(thrown);
    throw thrown;
  }
}
