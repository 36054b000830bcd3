import type { KubeError, Schema, ValidationRule } from "@kubets/apimachinery";
import { type CelEnvironment, type CelProgram, createEnvironment } from "@kubets/cel";
import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";

/** A rule of `x-kubernetes-validations`. A Left holds the server's complaint. */
export interface CompiledRule {
  readonly source: ValidationRule;
  readonly program: E.Either<string, CelProgram>;
  /** Compiled on first use, which for most rules is never. */
  messageProgram(): E.Either<string, CelProgram> | undefined;
}

const compiledRoots = new WeakMap<Schema, readonly CompiledRule[] | undefined>();
const compiledNodes = new WeakMap<Schema, readonly CompiledRule[] | undefined>();

/** The rules of one schema node, compiled once, or `undefined` if CEL has no type for the node. */
export function compileRules(
  schema: Schema,
  isResourceRoot: boolean,
): readonly CompiledRule[] | undefined {
  const cache = isResourceRoot ? compiledRoots : compiledNodes;
  if (!cache.has(schema)) cache.set(schema, compileNode(schema, isResourceRoot));
  return cache.get(schema);
}

function compileNode(self: Schema, isResourceRoot: boolean): CompiledRule[] | undefined {
  const plain = createEnvironment({ self, isResourceRoot });
  if (!plain.typed) return undefined;
  return (self["x-kubernetes-validations"] ?? []).map((source) =>
    compileRule(
      source,
      source.optionalOldSelf
        ? createEnvironment({ self, isResourceRoot, optionalOldSelf: true })
        : plain,
    ),
  );
}

function compileRule(source: ValidationRule, environment: CelEnvironment): CompiledRule {
  let message: E.Either<string, CelProgram> | undefined;
  return {
    source,
    program: expectResult(
      environment.compile(source.rule ?? ""),
      "bool",
      "compilation failed",
      "cel expression must evaluate to a bool",
    ),
    messageProgram() {
      if (!source.messageExpression) return undefined;
      message ??= expectResult(
        environment.compile(source.messageExpression),
        "string",
        "messageExpression compilation failed",
        "messageExpression must evaluate to a string",
      );
      return message;
    },
  };
}

function expectResult(
  compiled: E.Either<KubeError, CelProgram>,
  type: string,
  failed: string,
  wrongType: string,
): E.Either<string, CelProgram> {
  return pipe(
    compiled,
    E.mapLeft(({ message }) =>
      message.startsWith("program instantiation failed") ? message : `${failed}: ${message}`,
    ),
    E.filterOrElse(
      (program) => program.resultType === type,
      () => wrongType,
    ),
  );
}
