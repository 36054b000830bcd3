import { groupVersionKindOf, type Unstructured } from "@kubets/apimachinery";

/** The objects that some manifests are to replace, by group, kind, namespace and name. */
export class PreviousObjects {
  readonly #byName = new Map<string, Unstructured[]>();
  readonly #namespace: string | undefined;

  /** An object with no namespace is in `namespace`; without that, in any. */
  constructor(objects: readonly Unstructured[], namespace: string | undefined) {
    this.#namespace = namespace;
    for (const object of objects) {
      const key = keyOf(object);
      const namesakes = this.#byName.get(key) ?? [];
      namesakes.push(object);
      this.#byName.set(key, namesakes);
    }
  }

  /** Of two copies of one object, the later counts. */
  find(object: Unstructured, namespaced: boolean): Unstructured | undefined {
    if (this.#byName.size === 0 || !object.metadata?.name) return undefined;
    const namesakes = this.#byName.get(keyOf(object)) ?? [];
    if (!namespaced) return namesakes.at(-1);
    const own = (each: Unstructured): string | undefined =>
      each.metadata?.namespace || this.#namespace;
    const where = (each: Unstructured): string => own(each) ?? "default";
    const exact = namesakes.findLast((each) => where(each) === where(object));
    const [only, another] = namesakes;
    return exact ?? (only && !another && !(own(only) && own(object)) ? only : undefined);
  }
}

function keyOf(object: Unstructured): string {
  const { group, kind } = groupVersionKindOf(object);
  return `${group}/${kind}/${object.metadata?.name}`;
}
