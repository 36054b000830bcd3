import { builtInResources } from "@kubets/api/internal";
import {
  type FieldError,
  formatGroupVersion,
  type GroupVersionKind,
  type Unstructured,
} from "@kubets/apimachinery";
import { closestNames, getPath } from "@kubets/apimachinery/internal";
import { didYouMean } from "./suggestions.js";

/** Why no schema was found. A `certain` fault is one that no missing CRD could explain. */
export interface UnknownKind {
  readonly error: FieldError;
  readonly certain: boolean;
}

/** Alpha and beta versions that a server still has, though it does not serve them by default. */
const optionalVersions =
  /^(?:resource\.k8s\.io\/v1beta[12]|(?:admissionregistration|coordination|networking|storage)\.k8s\.io\/v1beta1)$/;
const optionalKinds =
  /^(?:Resource(?:Claim|ClaimTemplate|Slice)|DeviceClass|IPAddress|ServiceCIDR|VolumeAttributesClass)$/;

/** Explains a kind that is neither built in nor served by `crd`, the CRD that names it. */
export function explainUnknownKind(
  gvk: GroupVersionKind,
  crd: Unstructured | undefined,
  message: string,
): UnknownKind {
  const apiVersion = formatGroupVersion(gvk);
  const fault = (field: string, advice: string, certain = true): UnknownKind => ({
    error: { type: "NoMatch", field, message: message + advice },
    certain,
  });
  if (crd)
    return fault(
      "apiVersion",
      `: its CRD serves ${servedVersions(crd).join(", ") || "no version"}`,
    );

  const homes = builtInResources.filter(({ kind }) => kind === gvk.kind);
  const inVersion = builtInResources.filter((each) => formatGroupVersion(each) === apiVersion);
  const successor = homes.find(({ group }) => group === gvk.group || gvk.group === "extensions");
  const isPrerelease = /^v\d+(?:alpha|beta)\d+$/.test(gvk.version);
  if (optionalVersions.test(apiVersion) && optionalKinds.test(gvk.kind) && successor) {
    return fault(
      "apiVersion",
      `: that version is off by default; use ${formatGroupVersion(successor)}`,
      false,
    );
  }
  if (isPrerelease && successor) {
    const advice = `\`kubets convert\` moves manifests to ${formatGroupVersion(successor)}`;
    return fault("apiVersion", `: Kubernetes no longer serves that version; ${advice}`);
  }
  if (gvk.kind === "PodSecurityPolicy" && /^(?:policy|extensions)$/.test(gvk.group)) {
    return fault("kind", ": Kubernetes has removed that kind, and it has no successor");
  }
  // A CRD's group has a dot, so no CRD can supply a kind in a group without one.
  const certain = inVersion.length > 0 || !gvk.group.includes(".");
  if (homes.length > 0 && (certain || successor)) {
    return fault("apiVersion", didYouMean(homes.map(formatGroupVersion)));
  }
  return certain
    ? fault(
        "kind",
        didYouMean(
          closestNames(
            gvk.kind,
            inVersion.map(({ kind }) => kind),
          ),
        ),
      )
    : fault("kind", ": give its CRD with --crd, or skip it with --ignore-missing-schemas", false);
}

function servedVersions({ spec }: Unstructured): string[] {
  const versions = getPath(spec, "versions");
  return (Array.isArray(versions) ? versions : [])
    .filter((version) => getPath(version, "served") === true)
    .map((version) => String(getPath(version, "name")));
}
