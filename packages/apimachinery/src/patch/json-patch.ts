import type { Either } from "fp-ts/lib/Either.js";
import { KubeError } from "../errors/kube-error.js";
import {
  getKey,
  isJsonObject,
  type JsonObject,
  type JsonValue,
  jsonEquals,
} from "../json/value.js";
import { attempt, checkNesting } from "./attempt.js";
import { Draft } from "./draft.js";
import { membersOf } from "./members.js";

const maxOperations = 10_000;
/** Each copy can double a document. The API server, too, stops at about this many bytes. */
const maxCopiedSize = 3 * 1024 * 1024;

/**
 * Applies a JSON patch (RFC 6902), all of it or nothing. As on the API server, a negative index
 * counts from the end of a list, and `replace` adds a member that an object lacks.
 *
 * @param operations - A list such as `[{ op: "add", path: "/a/-", value: 1 }]`. Its shape is checked.
 * @example
 * unwrap(applyJsonPatch({ a: [1] }, [{ op: "add", path: "/a/-", value: 2 }])); // { a: [1, 2] }
 */
export function applyJsonPatch(
  value: JsonValue,
  operations: JsonValue,
): Either<KubeError, JsonValue> {
  return attempt([value, operations], () => {
    const draft = new Draft(value);
    const budget = { copiedSize: 0 };
    for (const [index, operation] of operationList(operations).entries()) {
      try {
        perform(draft, operation, budget);
      } catch (error) {
        if (!(error instanceof KubeError)) throw error;
        throw error.with({ message: `JSON patch operation ${index + 1}: ${error.message}` });
      }
    }
    checkNesting(draft.root);
    return draft.root;
  });
}

function operationList(operations: JsonValue): JsonObject[] {
  if (!Array.isArray(operations) || !operations.every(isJsonObject)) {
    throw new KubeError("BadRequest", "a JSON patch must be a list of objects");
  }
  if (operations.length > maxOperations) {
    throw new KubeError(
      "RequestEntityTooLarge",
      `The allowed maximum operations in a JSON patch is ${maxOperations}, got ${operations.length}`,
    );
  }
  return operations;
}

function perform(draft: Draft, operation: JsonObject, budget: { copiedSize: number }): void {
  const path = textMember(operation, "path");
  const value = getKey(operation, "value") ?? null;
  switch (textMember(operation, "op")) {
    case "add":
      draft.add(path, value);
      break;
    case "remove":
      draft.remove(path);
      break;
    case "replace":
      draft.replace(path, value);
      break;
    case "move":
      draft.add(path, draft.remove(textMember(operation, "from")));
      break;
    case "copy": {
      const source = draft.get(textMember(operation, "from"));
      checkNesting(source);
      budget.copiedSize += approximateSize(source);
      if (budget.copiedSize > maxCopiedSize) {
        throw new KubeError("Invalid", `the copies add up to over ${maxCopiedSize} bytes`);
      }
      draft.add(path, structuredClone(source));
      break;
    }
    case "test":
      if (!jsonEquals(value, draft.get(path))) {
        throw new KubeError("Invalid", `testing value ${path} failed`);
      }
      break;
    default:
      throw new KubeError("Invalid", '"op" must be add, remove, replace, move, copy or test');
  }
}

function textMember(operation: JsonObject, name: string): string {
  const text = getKey(operation, name);
  if (typeof text !== "string") throw new KubeError("Invalid", `"${name}" must be a string`);
  return text;
}

function approximateSize(value: JsonValue): number {
  if (Array.isArray(value)) {
    return value.reduce<number>((size, item) => size + approximateSize(item) + 1, 2);
  }
  if (!isJsonObject(value)) return String(value).length;
  return membersOf(value).reduce(
    (size, [key, item]) => size + key.length + approximateSize(item) + 4,
    2,
  );
}
