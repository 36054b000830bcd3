import * as E from "fp-ts/lib/Either.js";
import { flow, pipe } from "fp-ts/lib/function.js";
import type { KubeError } from "../errors/kube-error.js";
import {
  formatGroupVersionKind,
  type GroupVersionKind,
  parseGroupVersion,
} from "../group-version/group-version.js";
import type { KubeObject } from "../unstructured/unstructured.js";
import { copyByName } from "./copy-by-name.js";
import { hubVersion } from "./hub.js";
import { KnownTypes } from "./known-types.js";
import type {
  AddToScheme,
  AnyKindCodec,
  FieldLabelConversionFunc,
  SchemeRegistry,
} from "./registry.js";
import { readAs } from "./tagging.js";
import { withoutUndefined } from "./without-undefined.js";

/** A registered function. It checks its own input, so it can be stored without its types. */
export type Step = (object: KubeObject) => E.Either<KubeError, unknown>;

/** Conversions by source, then by target. */
type Conversions = Map<AnyKindCodec, Map<AnyKindCodec, Step>>;

/** All that was registered. */
export interface Registration {
  readonly types: KnownTypes;
  readonly defaulters: Map<AnyKindCodec, Step>;
  readonly handWritten: Conversions;
  readonly generated: Conversions;
  readonly fieldLabels: Map<AnyKindCodec, FieldLabelConversionFunc>;
  readonly faults: KubeError[];
}

export function register(name: string, steps: readonly AddToScheme[]): Registration {
  const registration: Registration = {
    types: new KnownTypes(name),
    defaulters: new Map(),
    handWritten: new Map(),
    generated: new Map(),
    fieldLabels: new Map(),
    faults: [],
  };
  let open = true;
  const registry = registryOf(() => {
    if (!open) throw registration.types.error("BadUsage", "nothing can be added after the build");
    return registration;
  });
  for (const step of steps) step(registry);
  open = false;
  return registration;
}

function registryOf(current: () => Registration): SchemeRegistry {
  const fault = (message: string): void => {
    current().faults.push(current().types.error("BadUsage", message));
  };
  const addKnownTypeWithName = (gvk: GroupVersionKind, codec: AnyKindCodec): void => {
    const name = formatGroupVersionKind(gvk);
    if (!gvk.version || !gvk.kind) fault(`a type needs a version and a kind, but ${name} is given`);
    else if (!current().types.add(gvk, codec)) fault(`two different types are named ${name}`);
  };
  const addKnownTypes = (...codecs: AnyKindCodec[]): void => {
    for (const codec of codecs) addKnownTypeWithName(codec.gvk, codec);
  };
  const addConversion =
    (table: "handWritten" | "generated"): SchemeRegistry["addConversionFunc"] =>
    (from, to, convert) => {
      if (from.gvk.version !== hubVersion && to.gvk.version !== hubVersion) {
        const [source, target] = [from.gvk, to.gvk].map(formatGroupVersionKind);
        fault(`a conversion must lead to or from a hub, but one joins ${source} and ${target}`);
      }
      put(
        current()[table],
        from,
        to,
        flow(readAs(from), E.flatMap(convert), E.map(withoutUndefined)),
      );
    };
  const generate = (from: AnyKindCodec, to: AnyKindCodec): void => {
    const { generated } = current();
    if (!generated.get(from)?.has(to)) put(generated, from, to, copyByName(from, to));
  };
  return {
    addKnownTypes,
    addKnownTypeWithName,
    addUnversionedTypes(...codecs) {
      addKnownTypes(...codecs);
      for (const codec of codecs) {
        if (current().types.markUnversioned(codec)) continue;
        fault(`two different unversioned types are named ${codec.gvk.kind}`);
      }
    },
    addHub(hub, versions) {
      if (hub.gvk.version !== hubVersion) {
        fault(
          `a hub's version must be ${hubVersion}, but ${formatGroupVersionKind(hub.gvk)} is given`,
        );
        return;
      }
      addKnownTypes(hub, ...versions);
      for (const version of versions) {
        addKnownTypeWithName({ ...version.gvk, version: hubVersion }, hub);
        generate(version, hub);
        generate(hub, version);
      }
    },
    addDefaultingFunc(codec, fill) {
      current().defaulters.set(codec, (object) => pipe(object, readAs(codec), E.map(fill)));
    },
    addConversionFunc: addConversion("handWritten"),
    addGeneratedConversionFunc: addConversion("generated"),
    addFieldLabelConversionFunc(codec, convert) {
      current().fieldLabels.set(codec, convert);
    },
    setVersionPriority(...apiVersions) {
      const versions = apiVersions.map(parseGroupVersion);
      const [group, ...others] = new Set(versions.map((version) => version.group));
      if (group === undefined || others.length > 0) {
        fault(`a priority must name versions of one group, but [${apiVersions}] is given`);
      } else if (versions.some(({ version }) => version === hubVersion)) {
        fault("a hub can have no priority");
      } else {
        current().types.setPriority(group, versions);
      }
    },
  };
}

function put(table: Conversions, from: AnyKindCodec, to: AnyKindCodec, step: Step): void {
  table.set(from, (table.get(from) ?? new Map<AnyKindCodec, Step>()).set(to, step));
}
