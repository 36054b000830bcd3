import { KubeError } from "../errors/kube-error.js";
import { getKey, type JsonObject, type JsonValue, setKey } from "../json/value.js";

type Container = JsonObject | JsonValue[];

/** A document edited by JSON pointer (RFC 6901). It copies each container before its first change. */
export class Draft {
  root: JsonValue;
  readonly #copies = new WeakSet<Container>();

  constructor(root: JsonValue) {
    this.root = root;
  }

  /** The value at `pointer`. A member that its object lacks reads as `null`. */
  get(pointer: string): JsonValue {
    if (pointer === "") return this.root;
    const [parent, token] = this.#open(pointer);
    return child(parent, token, pointer) ?? null;
  }

  add(pointer: string, value: JsonValue): void {
    const [parent, token] = this.#open(pointer);
    if (!Array.isArray(parent)) setKey(parent, token, value);
    else if (token === "-") parent.push(value);
    else parent.splice(position(token, parent.length + 1, pointer), 0, value);
  }

  replace(pointer: string, value: JsonValue): void {
    if (pointer === "") this.root = value;
    else setChild(...this.#open(pointer), value, pointer);
  }

  /** Returns what it removed. */
  remove(pointer: string): JsonValue {
    const [parent, token] = this.#open(pointer);
    const removed = child(parent, token, pointer);
    if (removed === undefined) throw missing(pointer);
    if (Array.isArray(parent)) parent.splice(position(token, parent.length, pointer), 1);
    else delete parent[token];
    return removed;
  }

  /** The container that holds `pointer`'s target, ready to be changed, and the target's name in it. */
  #open(pointer: string): [Container, string] {
    const tokens = pointer.split("/").slice(1).map(unescapeToken);
    const last = tokens.pop();
    if (last === undefined) throw missing(pointer);
    let parent = this.#writable(this.root, pointer);
    this.root = parent;
    for (const token of tokens) {
      const next = this.#writable(child(parent, token, pointer), pointer);
      setChild(parent, token, next, pointer);
      parent = next;
    }
    return [parent, last];
  }

  #writable(value: JsonValue | undefined, pointer: string): Container {
    if (typeof value !== "object" || value === null) throw missing(pointer);
    if (this.#copies.has(value)) return value;
    const copy = Array.isArray(value) ? [...value] : { ...value };
    this.#copies.add(copy);
    return copy;
  }
}

function unescapeToken(token: string): string {
  return token.replaceAll("~1", "/").replaceAll("~0", "~");
}

function child(parent: Container, token: string, pointer: string): JsonValue | undefined {
  if (Array.isArray(parent)) return parent[position(token, parent.length, pointer)];
  return getKey(parent, token);
}

function setChild(parent: Container, token: string, value: JsonValue, pointer: string): void {
  if (Array.isArray(parent)) parent[position(token, parent.length, pointer)] = value;
  else setKey(parent, token, value);
}

function position(token: string, size: number, pointer: string): number {
  const index = /^[+-]?\d+$/.test(token) ? Number(token) : Number.NaN;
  if (!(index >= -size && index < size)) throw missing(pointer);
  return index < 0 ? index + size : index;
}

function missing(pointer: string): KubeError {
  return new KubeError("Invalid", `doc is missing path: ${JSON.stringify(pointer)}`);
}
