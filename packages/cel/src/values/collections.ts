import { equals } from "./compare.js";
import { numericValue } from "./numbers.js";
import { codePointCount } from "./text.js";
import { Boxed, fail, type Value } from "./value.js";

/** Joining lists costs one unit whatever their length, so length needs a limit of its own. */
const maxListLength = 4_000_000;

export class CelList extends Boxed {
  readonly typeName = "list";

  constructor(readonly items: Value[]) {
    super();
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
    if (this.items.length + other.items.length > maxListLength) {
      fail(`a list may not have more than ${maxListLength} items`);
    }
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
