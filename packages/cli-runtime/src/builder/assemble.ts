import type { KubeError } from "@kubets/apimachinery";
import * as E from "fp-ts/lib/Either.js";
import { identity, pipe } from "fp-ts/lib/function.js";
import type { Info, LocalInfo } from "../visitors/info.js";
import { mapKinds } from "../visitors/map-kinds.js";
import { filterNamespace, requireNamespace, setNamespace } from "../visitors/namespaces.js";
import { retrieve } from "../visitors/retrieve.js";
import { stopAtError, type Visitor, visitEach } from "../visitors/visitor.js";
import { hasManifests, type Plan } from "./plan.js";
import { visitArguments } from "./visit-arguments.js";
import { refuse, visitManifests } from "./visit-manifests.js";

/** The visitors of a plan, in the one order in which they always run. */
export function assemble(plan: Plan): Visitor {
  if (!plan.context) return refuse("this Builder has no cluster: use doLocal");
  const { client } = plan.context;
  const { call, subresource } = plan;
  const found = hasManifests(plan)
    ? pipe(
        visitManifests(plan),
        mapKinds(client.discovery, plan.knownKinds ?? [], call),
        visitEach((info: Info) =>
          info.mapping.namespaced ? placeInNamespace(plan, info) : E.right(filterNamespace(info)),
        ),
      )
    : visitArguments(client, plan);
  const isStale = ({ origin }: Info): boolean =>
    origin === "name" ? !plan.namesOnly : origin === "manifest" ? !!plan.latest : !!subresource;
  return pipe(
    found,
    retrieve(client, isStale, { ...call, subresource }),
    (visitor) => plan.decorators.reduce((decorated, decorate) => decorate(decorated), visitor),
    plan.continueOnError ? identity : stopAtError,
  );
}

/** With no cluster, the scope of a kind is unknown, so a namespace rule applies to every object. */
export function assembleLocal(plan: Plan): Visitor<LocalInfo> {
  if (!hasManifests(plan))
    return refuse("you must specify resources by --filename when --local is set");
  return pipe(
    visitManifests(plan),
    plan.defaultNamespace || plan.requireNamespace
      ? visitEach((info: LocalInfo) => placeInNamespace(plan, info))
      : identity,
    plan.continueOnError ? identity : stopAtError,
  );
}

function placeInNamespace<I extends LocalInfo>(plan: Plan, info: I): E.Either<KubeError, I> {
  const { namespace } = plan;
  if (!namespace) return E.right(info);
  if (plan.requireNamespace && !plan.allNamespaces) return requireNamespace(namespace, info);
  return E.right(plan.defaultNamespace ? setNamespace(namespace, info) : info);
}
