/** A CEL value. An `int` is a bigint and a `double` is a number. */
export type Value = null | boolean | bigint | number | string | Uint8Array | Boxed;

/** A value that JavaScript has no primitive for. */
export abstract class Boxed {
  abstract readonly typeName: string;
  abstract equals(other: Value): boolean;
}

/**
 * A failed evaluation. It is thrown, and `&&`, `||` and the macros built on them may absorb it.
 * It is no `Error`, since recording a stack would cost more than the rule.
 */
export class Fault {
  constructor(readonly message: string) {}
}

export function fail(message: string): never {
  throw new Fault(message);
}

export const noSuchOverload = "no such overload";

/** A type as a value, which `type(x)` gives. */
export class TypeValue extends Boxed {
  readonly typeName = "type";

  constructor(readonly name: string) {
    super();
  }

  equals(other: Value): boolean {
    return other instanceof TypeValue && other.name === this.name;
  }
}

export function typeNameOf(value: Value): string {
  switch (typeof value) {
    case "boolean":
      return "bool";
    case "bigint":
      return "int";
    case "number":
      return "double";
    case "string":
      return "string";
    default:
      if (value === null) return "null_type";
      return value instanceof Boxed ? value.typeName : "bytes";
  }
}

/** What `run` gives, or the fault that it throws. */
export function attempt<A>(run: () => A): A | Fault {
  try {
    return run();
  } catch (thrown) {
    if (thrown instanceof Fault) return thrown;
    throw thrown;
  }
}

export function succeeds(run: () => unknown): boolean {
  return !(attempt(run) instanceof Fault);
}

/** What `run` gives. If it fails, the fault's message gets a prefix. */
export function inContext<A>(prefix: () => string, run: () => A): A {
  const result = attempt(run);
  return result instanceof Fault ? fail(`${prefix()}: ${result.message}`) : result;
}
