import * as E from "fp-ts/lib/Either.js";
import { KubeError } from "../errors/kube-error.js";
import {
  formatGroupVersion,
  formatGroupVersionKind,
  type GroupVersion,
  type GroupVersionKind,
} from "../group-version/group-version.js";
import { hubVersion } from "./hub.js";
import type { AnyKindCodec } from "./registry.js";

/** A codec under one of its names. */
export interface KnownType {
  readonly gvk: GroupVersionKind;
  readonly codec: AnyKindCodec;
}

/** The names of a scheme's types, and the order of their versions. */
export class KnownTypes {
  readonly #byName = new Map<string, KnownType>();
  readonly #unversioned = new Map<string, AnyKindCodec>();
  readonly #observed = new Map<string, GroupVersion>();
  readonly #priorities = new Map<string, readonly GroupVersion[]>();
  readonly #siblings = new Map<AnyKindCodec, readonly KnownType[]>();

  constructor(readonly schemeName: string) {}

  /** Tells whether the name was free, or already this codec's. */
  add({ group, version, kind }: GroupVersionKind, codec: AnyKindCodec): boolean {
    const gvk = { group, version, kind };
    const name = formatGroupVersionKind(gvk);
    const existing = this.#byName.get(name);
    if (existing) return existing.codec === codec;
    this.#byName.set(name, { gvk, codec });
    if (version !== hubVersion) this.#observed.set(formatGroupVersion(gvk), { group, version });
    return true;
  }

  /** Tells whether the kind's name was free among the unversioned, or already this codec's. */
  markUnversioned(codec: AnyKindCodec): boolean {
    const existing = this.#unversioned.get(codec.gvk.kind) ?? codec;
    this.#unversioned.set(codec.gvk.kind, existing);
    return existing === codec;
  }

  setPriority(group: string, versions: readonly GroupVersion[]): void {
    this.#priorities.set(group, versions);
  }

  find(gvk: GroupVersionKind): KnownType | undefined {
    const named = this.#byName.get(formatGroupVersionKind(gvk));
    if (named) return named;
    const codec = this.#unversioned.get(gvk.kind);
    return codec && this.#observed.has(formatGroupVersion(gvk)) ? { gvk, codec } : undefined;
  }

  get(gvk: GroupVersionKind): E.Either<KubeError, KnownType> {
    const found = this.find(gvk);
    return found ? E.right(found) : E.left(this.notRegistered(gvk));
  }

  notRegistered(gvk: GroupVersionKind): KubeError {
    const [kind, version] = [gvk.kind, formatGroupVersion(gvk)].map((text) => JSON.stringify(text));
    return this.error("NotRegistered", `no kind ${kind} is registered for version ${version}`);
  }

  error(reason: string, message: string): KubeError {
    return new KubeError(reason, `${message} in scheme ${JSON.stringify(this.schemeName)}`);
  }

  all(): KnownType[] {
    return [...this.#byName.values()];
  }

  isUnversioned(codec: AnyKindCodec): boolean {
    return this.#unversioned.get(codec.gvk.kind) === codec;
  }

  /** The hub under its own name, which may be of another group than the type. */
  hubOf({ gvk }: KnownType): KnownType | undefined {
    const hub = this.find({ ...gvk, version: hubVersion });
    return hub && (this.find(hub.codec.gvk) ?? hub);
  }

  /** The versions that a type can be converted to, best first. Ask only once all is registered. */
  versionsOf(type: KnownType): readonly KnownType[] {
    const home = this.hubOf(type) ?? type;
    const cached = this.#siblings.get(home.codec);
    if (cached) return cached;
    const order = [...this.prioritized(home.gvk.group), ...this.prioritized()].map(
      formatGroupVersion,
    );
    const rank = ({ gvk }: KnownType): number => order.indexOf(formatGroupVersion(gvk));
    const versions = this.all()
      .filter(({ gvk }) => gvk.version !== hubVersion)
      .filter((other) => (this.hubOf(other) ?? other).codec === home.codec)
      .sort((left, right) => rank(left) - rank(right));
    this.#siblings.set(home.codec, versions);
    return versions;
  }

  observed(): GroupVersion[] {
    return [...this.#observed.values()];
  }

  prioritized(group?: string): GroupVersion[] {
    const versions = [...[...this.#priorities.values()].flat(), ...this.observed()]
      .filter((version) => group === undefined || version.group === group)
      .map((version): [string, GroupVersion] => [formatGroupVersion(version), version]);
    return [...new Map(versions).values()];
  }
}
