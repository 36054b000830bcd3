import { equals } from "./compare.js";
import { numericValue } from "./numbers.js";
import { codePointCount } from "./text.js";
import { Boxed, fail, type Value } from "./value.js";

/**
 * Joining or nesting lists costs a few units whatever they hold, so a short rule could build a
 * value that takes for ever to compare. No request can hold this many parts.
 */
const maxWeight = 4_000_000;

/** How many values a value holds at any depth, counting a shared one each time. */
function weightOf(value: Value | undefined): number {
  if (value instanceof Optional) return weightOf(value.value);
  return value instanceof CelList || value instanceof BuiltMap ? value.weight + 1 : 1;
}

function checkedWeight(weight: number): number {
  return weight <= maxWeight ? weight : fail(`a value may not hold more than ${maxWeight} others`);
}

export class CelList extends Boxed {
  readonly typeName = "list";

  readonly #items: Value[];
  weight: number;

  constructor(items: Value[]) {
    super();
    this.#items = items;
    this.weight = checkedWeight(items.reduce((sum: number, item) => sum + weightOf(item), 0));
  }

  get items(): readonly Value[] {
    return this.#items;
  }

  /** Only for a list that a macro is still building. */
  append(other: CelList): void {
    this.weight = checkedWeight(this.weight + other.weight);
    this.#items.push(...other.items);
  }

  equals(other: Value): boolean {
    return (
      other instanceof CelList &&
      other.items.length === this.items.length &&
      this.items.every((item, index) => equals(item, other.items[index] ?? null))
    );
  }

  includes(value: Value): boolean {
    if (typeof value === "string") return this.items.includes(value);
    return this.items.some((item) => equals(value, item));
  }

  concat(other: CelList): CelList {
    return new CelList(this.items.concat(other.items));
  }
}

/** A map, or an object of a schema: at run time they are one type. */
export abstract class CelMap extends Boxed {
  readonly typeName = "map";

  abstract get size(): number;
  abstract get(key: Value): Value | undefined;
  abstract keys(): readonly Value[];

  equals(other: Value): boolean {
    if (!(other instanceof CelMap) || other.size !== this.size) return false;
    return this.keys().every((key) => {
      const theirs = other.get(key);
      return theirs !== undefined && equals(this.get(key) ?? null, theirs);
    });
  }
}

/** A map that an expression builds. */
export class BuiltMap extends CelMap {
  readonly #entries = new Map<Value, readonly [Value, Value]>();
  weight = 0;

  get size(): number {
    return this.#entries.size;
  }

  get(key: Value): Value | undefined {
    return this.#entries.get(slotOf(key))?.[1];
  }

  keys(): readonly Value[] {
    return Array.from(this.#entries.values(), ([key]) => key);
  }

  set(key: Value, value: Value): this {
    this.weight = checkedWeight(this.weight + weightOf(key) + weightOf(value));
    this.#entries.set(slotOf(key), [key, value]);
    return this;
  }
}

/** The same for `1`, `1u` and `1.0`. */
function slotOf(key: Value): Value {
  const number = numericValue(key);
  if (number === undefined) return key;
  return Number.isInteger(number) ? BigInt(number) : number;
}

export class Optional extends Boxed {
  readonly typeName = "optional_type";

  constructor(readonly value: Value | undefined) {
    super();
  }

  equals(other: Value): boolean {
    if (!(other instanceof Optional)) return false;
    if (this.value === undefined || other.value === undefined) return this.value === other.value;
    return equals(this.value, other.value);
  }
}

/** What `size()` gives, or `undefined` for a value that has no size. */
export function lengthOf(value: Value): number | undefined {
  if (typeof value === "string") return codePointCount(value);
  if (value instanceof CelList) return value.items.length;
  if (value instanceof CelMap) return value.size;
  return value instanceof Uint8Array ? value.length : undefined;
}
