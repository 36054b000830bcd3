import { Issue } from "../syntax/issue.js";
import { type CelType, dynType, isDynamic, sameType, typeVariable } from "./type.js";

/** Macros can double a type's size at each step, so the work on types has a limit. */
const maxSteps = 500_000;

/** What is known about the type variables of one expression. */
export class Inference {
  readonly #bindings = new Map<string, CelType>();
  /** The bindings that the current attempt replaced, to put back if it fails. */
  #replaced: (readonly [string, CelType | undefined])[] = [];
  #variables = 0;
  #steps = 0;

  fresh(): CelType {
    return typeVariable(`_var${this.#variables++}`);
  }

  /** A signature's types, with new variables in place of its own. */
  instantiate(types: readonly CelType[]): CelType[] {
    const renamed = new Map<string, CelType>();
    const rename = (type: CelType): CelType => {
      if (type.params.length > 0) return { ...type, params: type.params.map(rename) };
      if (!type.isVariable) return type;
      const variable = renamed.get(type.name) ?? this.fresh();
      renamed.set(type.name, variable);
      return variable;
    };
    return types.map(rename);
  }

  /** Whether each type fits its counterpart. Variables are bound only if all do. */
  unify(actual: readonly CelType[], expected: readonly CelType[]): boolean {
    this.#replaced = [];
    if (this.#allFit(actual, expected)) return true;
    for (const [name, earlier] of this.#replaced.reverse()) {
      if (earlier) this.#bindings.set(name, earlier);
      else this.#bindings.delete(name);
    }
    return false;
  }

  /** The type with bound variables replaced, and the others by `unbound` if it is given. */
  resolve(type: CelType, unbound?: CelType): CelType {
    if (++this.#steps > maxSteps) throw new Issue(-1, "the expression's types are too complex");
    if (type.isVariable) {
      const bound = this.#bindings.get(type.name);
      return bound ? this.resolve(bound, unbound) : (unbound ?? type);
    }
    if (type.params.length === 0) return type;
    return { ...type, params: type.params.map((param) => this.resolve(param, unbound)) };
  }

  /** The type of a collection that holds both. */
  join(earlier: CelType | undefined, next: CelType): CelType {
    if (!earlier) return next;
    return this.unify([earlier], [next]) ? moreGeneral(earlier, next) : dynType;
  }

  #allFit(left: readonly CelType[], right: readonly CelType[]): boolean {
    return (
      left.length === right.length &&
      left.every((type, index) => this.#fits(type, right[index] ?? dynType))
    );
  }

  #fits(left: CelType, right: CelType): boolean {
    if (right.isVariable) {
      if (this.#bind(right, left)) return true;
      if (this.#bindings.has(right.name)) return false;
    }
    if (left.isVariable) return this.#bind(left, right);
    if (isDynamic(left) || isDynamic(right)) return true;
    if (left.name === "null_type" && right.isNullable) return true;
    if (right.name === "null_type" && left.isNullable) return true;
    if (left.name !== right.name) return false;
    return left.name === "type" || this.#allFit(left.params, right.params);
  }

  #bind(variable: CelType, type: CelType): boolean {
    if (variable.name === type.name) return true;
    const earlier = this.#bindings.get(variable.name);
    if (earlier && !this.#fits(type, earlier)) return false;
    const next = earlier ? moreGeneral(type, earlier) : type;
    if (this.#occurs(variable, next)) return earlier !== undefined;
    this.#replaced.push([variable.name, earlier]);
    this.#bindings.set(variable.name, next);
    return true;
  }

  #occurs(variable: CelType, type: CelType): boolean {
    if (type.name === variable.name) return true;
    const bound = type.isVariable ? this.#bindings.get(type.name) : undefined;
    return (bound ? [bound] : type.params).some((inner) => this.#occurs(variable, inner));
  }
}

function moreGeneral(left: CelType, right: CelType): CelType {
  return sameType(left, right) || isAsGeneral(left, right) ? left : right;
}

function isAsGeneral(left: CelType, right: CelType): boolean {
  if (left.name === "dyn" || left.isVariable) return true;
  if (left.name !== right.name) return false;
  return left.params.every((param, index) => isAsGeneral(param, right.params[index] ?? dynType));
}
