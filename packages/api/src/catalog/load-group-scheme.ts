import { type AddToScheme, type Scheme, SchemeBuilder, unwrap } from "@kubets/apimachinery";

type Load = () => Promise<{ readonly install: AddToScheme }>;

const core: Load = () => import("../core/install.js");
const events: Load = () => import("../events/install.js");
const extensions: Load = () => import("../extensions/install.js");

/** By group: its own `install`, and those of the groups that it shares a kind with. */
const installers: ReadonlyMap<string, readonly Load[]> = new Map<string, Load[]>([
  ["", [core, events]],
  ["events.k8s.io", [core, events]],
  ["extensions", [extensions]],
  ["admissionregistration.k8s.io", [() => import("../admissionregistration/install.js")]],
  ["apiextensions.k8s.io", [() => import("../apiextensions/install.js")]],
  ["apiregistration.k8s.io", [() => import("../apiregistration/install.js")]],
  ["apps", [() => import("../apps/install.js")]],
  ["authentication.k8s.io", [() => import("../authentication/install.js")]],
  ["authorization.k8s.io", [() => import("../authorization/install.js")]],
  ["autoscaling", [() => import("../autoscaling/install.js")]],
  ["batch", [() => import("../batch/install.js")]],
  ["certificates.k8s.io", [() => import("../certificates/install.js")]],
  ["coordination.k8s.io", [() => import("../coordination/install.js")]],
  ["discovery.k8s.io", [() => import("../discovery/install.js")]],
  ["flowcontrol.apiserver.k8s.io", [() => import("../flowcontrol/install.js")]],
  ["networking.k8s.io", [() => import("../networking/install.js")]],
  ["node.k8s.io", [() => import("../node/install.js")]],
  ["policy", [() => import("../policy/install.js")]],
  ["rbac.authorization.k8s.io", [() => import("../rbac/install.js")]],
  ["resource.k8s.io", [() => import("../resource/install.js")]],
  ["scheduling.k8s.io", [() => import("../scheduling/install.js")]],
  ["storage.k8s.io", [() => import("../storage/install.js")]],
]);

const schemes = new Map<string, Promise<Scheme>>();

/** The scheme of one built-in group, with all its versions. It is loaded and built once. */
export async function loadGroupScheme(group: string): Promise<Scheme | undefined> {
  const loads = installers.get(group);
  if (loads && !schemes.has(group)) schemes.set(group, build(loads));
  return schemes.get(group);
}

async function build(loads: readonly Load[]): Promise<Scheme> {
  const modules = await Promise.all(loads.map((load) => load()));
  const builder = new SchemeBuilder(...modules.map(({ install }) => install));
  return unwrap(builder.build({ name: "built-in" }));
}
