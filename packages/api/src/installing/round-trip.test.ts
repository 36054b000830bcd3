import { buildScheme, formatGroupVersion, unwrap } from "@kubets/apimachinery";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { install } from "../install.js";
import { arbitraryOf } from "./testing/arbitrary.js";

const scheme = unwrap(buildScheme(install));
const kinds = scheme
  .observedVersions()
  .flatMap((version) => [...scheme.knownTypes(version).values()])
  .filter(({ gvk }) => !gvk.kind.endsWith("List") && !scheme.isUnversioned(gvk));

const edit = (change) => (arbitrary) => arbitrary.map(change);
const without =
  (...fields) =>
  (value) =>
    Object.fromEntries(Object.entries(value).filter(([field]) => !fields.includes(field)));
const selector = { matchLabels: { app: "web" } };
const selected = edit((spec) => ({ selector, ...spec }));
const average = { type: "AverageValue", averageValue: "1" };
const withAverage = edit((source) => ({ ...source, target: average }));
const current = (values) => edit((status) => ({ ...status, current: values }));

/** Leaves out what no server would accept, and spells one way what can be spelled in two. */
const valid = {
  DaemonSetSpec: selected,
  DeploymentSpec: selected,
  ReplicaSetSpec: selected,
  StatefulSetSpec: selected,
  "v1beta1.CertificateSigningRequest": edit((csr) => ({
    spec: { request: "aGk=", signerName: "a" },
    ...csr,
  })),
  CertificateSigningRequestSpec: edit((spec) => ({ signerName: "a", ...spec })),
  "v1.ScaleStatus": edit((status) => ({ ...status, selector: "app=web" })),
  ScaleStatus: edit((status) => ({
    ...status,
    selector: { app: "web" },
    targetSelector: "app=web",
  })),
  "v1beta1.IngressBackend": edit((backend) =>
    backend.serviceName ? backend : without("servicePort")(backend),
  ),
  ServiceBackendPort: () => fc.constantFrom({ name: "http" }, { number: 80 }),
  PodDisruptionBudgetSpec: (specs) =>
    fc
      .tuple(specs, fc.boolean())
      .map(([spec, empty]) => (empty ? { ...spec, selector: {} } : spec)),
  "v1beta1.Endpoint": edit(without("nodeName")),
  "v1.HorizontalPodAutoscalerSpec": edit((spec) => ({
    targetCPUUtilizationPercentage: 50,
    ...spec,
  })),
  "v1.HorizontalPodAutoscalerStatus": edit(without("currentCPUUtilizationPercentage")),
  "v2.ResourceMetricSource": withAverage,
  "v2.ContainerResourceMetricSource": withAverage,
  "v2.PodsMetricSource": withAverage,
  "v2.ExternalMetricSource": withAverage,
  "v2.ObjectMetricSource": edit((source) => ({ ...source, target: { type: "Value", value: "2" } })),
  "v2beta1.ObjectMetricSource": edit((source) => ({ targetValue: "1", ...source })),
  "v2.ResourceMetricStatus": current({ averageValue: "1", averageUtilization: 5 }),
  "v2.ContainerResourceMetricStatus": current({ averageValue: "1" }),
  "v2.PodsMetricStatus": current({ averageValue: "1" }),
  "v2.ObjectMetricStatus": current({ value: "1", averageValue: "2" }),
  "v2.ExternalMetricStatus": current({ value: "1" }),
  "v1.CustomResourceDefinitionSpec": edit((spec) => ({ preserveUnknownFields: false, ...spec })),
  "v1beta1.CustomResourceConversion": edit((conversion) => ({
    conversionReviewVersions: ["v1"],
    ...conversion,
  })),
  "v1beta1.CustomResourceDefinitionSpec": edit((spec) => ({
    ...without("versions")(spec),
    version: "v1",
  })),
};

function forEachObject(codec, check) {
  const tag = { apiVersion: formatGroupVersion(codec.gvk), kind: codec.gvk.kind };
  const metadata = codec.schema.properties.metadata && { metadata: {} };
  const objects = arbitraryOf(codec.schema, valid).map((fields) =>
    freeze(
      scheme.default(unwrap(scheme.decode({ ...metadata, ...fields, ...tag }, { strict: true }))),
    ),
  );
  const numRuns = scheme.versionsOf(codec.gvk).length > 1 ? 30 : 3;
  fc.assert(fc.property(objects, check), { seed: 3, numRuns, endOnFailure: true });
}

function freeze(value) {
  if (typeof value === "object" && value !== null)
    Object.values(Object.freeze(value)).forEach(freeze);
  return value;
}

describe.each(kinds.map((codec) => [formatGroupVersion(codec.gvk), codec.gvk.kind, codec]))(
  "%s %s",
  (apiVersion, _, codec) => {
    it("comes back unchanged from its hub, and from every other version", () => {
      forEachObject(codec, (object) => {
        const hub = unwrap(scheme.convertToHub(object));
        expect(hub.apiVersion).toMatch(/__internal$/);
        expect(unwrap(scheme.convertToVersion(freeze(hub), apiVersion))).toStrictEqual(object);
        for (const version of scheme.versionsOf(codec.gvk)) {
          const other = unwrap(scheme.convertToVersion(object, formatGroupVersion(version)));
          unwrap(scheme.decode(other, { strict: true }));
          expect(unwrap(scheme.convert(freeze(other), codec)), other.apiVersion).toStrictEqual(
            object,
          );
        }
      });
    });
  },
);
