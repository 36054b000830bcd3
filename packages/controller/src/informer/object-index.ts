/** Finds objects by values that are computed from them. */
export class ObjectIndex<A> {
  readonly #valuesOf: (object: A) => readonly string[];
  readonly #objectsByValue = new Map<string, Set<A>>();
  readonly #valuesByObject = new Map<A, readonly string[]>();

  constructor(valuesOf: (object: A) => readonly string[]) {
    this.#valuesOf = valuesOf;
  }

  find(value: string): A[] {
    return [...(this.#objectsByValue.get(value) ?? [])];
  }

  add(object: A): void {
    const values = this.#valuesOf(object);
    this.#valuesByObject.set(object, values);
    for (const value of values) {
      this.#objectsByValue.set(
        value,
        (this.#objectsByValue.get(value) ?? new Set<A>()).add(object),
      );
    }
  }

  remove(object: A): void {
    for (const value of this.#valuesByObject.get(object) ?? []) {
      const objects = this.#objectsByValue.get(value);
      objects?.delete(object);
      if (objects?.size === 0) this.#objectsByValue.delete(value);
    }
    this.#valuesByObject.delete(object);
  }
}
