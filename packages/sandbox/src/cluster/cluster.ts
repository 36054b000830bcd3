import { releaseVolume } from "../plugins/storage.js";
import { Catalog } from "../resources/catalog.js";
import { type Persistence, Store } from "../store/store.js";
import { followDefinitions } from "./definitions.js";
import { GarbageCollector } from "./garbage-collector.js";
import { initialObjects } from "./initial-objects.js";
import { NamespaceReaper } from "./namespaces.js";
import { ServiceAddresses } from "./service-addresses.js";

/** One sandbox's objects, and what a real cluster does to them of its own accord. */
export class Cluster {
  readonly store: Store;
  readonly catalog: Catalog;
  readonly addresses: ServiceAddresses;
  readonly #collector: GarbageCollector;
  readonly #reaper: NamespaceReaper;

  constructor(persistence?: Persistence) {
    const store = new Store(persistence);
    this.store = store;
    this.catalog = new Catalog(store);
    this.addresses = new ServiceAddresses(store);
    this.#collector = new GarbageCollector(store, this.catalog);
    this.#reaper = new NamespaceReaper(store);
    if (store.revision > 0) return;
    this.transact(() =>
      initialObjects().map(({ resource, object }) => store.put(resource, object)),
    );
  }

  /** Writes, together with all that follows from the writes. So no cleanup is ever half done. */
  transact<A>(writes: () => A): A {
    return this.store.transact(writes, (change) => {
      followDefinitions(this.store, change);
      releaseVolume(this.store, change);
      this.#collector.follow(change);
      this.#reaper.follow(change);
    });
  }
}
