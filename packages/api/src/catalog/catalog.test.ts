import { readdirSync, readFileSync } from "node:fs";
import { buildScheme, decode, formatGroupVersion, unwrap } from "@kubets/apimachinery";
import { APIVersions } from "@kubets/apimachinery/meta/v1";
import { describe, expect, it } from "vitest";
import { JSONSchemaProps } from "../apiextensions/v1.gen.js";
import { DeploymentList, StatefulSet } from "../apps/v1.gen.js";
import { Container, Event } from "../core/v1.gen.js";
import { install } from "../install.js";
import { loadGroupScheme } from "./load-group-scheme.js";
import { loadKindCodec } from "./load-kind-codec.js";
import { findSuccessor } from "./removals.js";
import { builtInResources } from "./resources.gen.js";

describe("the catalog", () => {
  it("has a codec and a scheme for every served resource", async () => {
    for (const { group, version, kind } of builtInResources) {
      const gvk = { group, version, kind };
      expect((await loadKindCodec(gvk))?.gvk).toEqual(gvk);
      expect((await loadGroupScheme(group))?.recognizes(gvk)).toBe(true);
    }
  });

  it.each(["PodSpec", "addToScheme", "constructor", "__proto__"])(
    "has no kind %s",
    async (kind) => {
      expect(await loadKindCodec({ group: "", version: "v1", kind })).toBeUndefined();
    },
  );

  it("knows a successor for every removed kind that the scheme can convert", () => {
    const scheme = unwrap(buildScheme(install));
    const removed = scheme
      .observedVersions()
      .filter(({ version }) => version.includes("beta"))
      .flatMap((version) => [...scheme.knownTypes(version).values()])
      .filter(({ gvk }) => !gvk.kind.endsWith("List"));
    expect(removed.length).toBeGreaterThan(40);
    for (const { gvk } of removed) {
      const served = scheme.versionsOf(gvk).filter(({ version }) => !version.includes("beta"));
      const { apiVersion, convertible } = findSuccessor(gvk);
      expect(convertible, gvk.kind).toBe(served.length > 0);
      if (convertible) expect(served.map(formatGroupVersion)).toContain(apiVersion);
    }
  });

  it("has a subpath for every version and every install", () => {
    const { exports } = JSON.parse(
      readFileSync(new URL("../../package.json", import.meta.url), "utf8"),
    );
    const subpaths = readdirSync(new URL("..", import.meta.url), { recursive: true })
      .map((path) => /^((?:\w+\/)?(?:v\d\w*(?=\.gen)|install))(\.gen)?\.ts$/.exec(path)?.[1])
      .filter(Boolean)
      .map((path) => `./${path}`);
    expect(subpaths.length).toBeGreaterThan(60);
    expect(Object.keys(exports)).toEqual(expect.arrayContaining(subpaths));
  });
});

describe("the codecs take what a server sends", () => {
  it("null for an unset time", () => {
    const event = { apiVersion: "v1", kind: "Event", involvedObject: {} };
    expect(unwrap(decode(Event, { ...event, eventTime: null }))).toStrictEqual(event);
  });

  it("list items without their type, and no items as null", () => {
    const list = { apiVersion: "apps/v1", kind: "DeploymentList" };
    expect(unwrap(decode(DeploymentList, { ...list, items: [{}] })).items).toEqual([
      { apiVersion: "apps/v1", kind: "Deployment" },
    ]);
    expect(unwrap(decode(DeploymentList, { ...list, items: null })).items).toEqual([]);
    expect(decode(DeploymentList, { ...list, items: [{ kind: "Pod" }] })._tag).toBe("Left");
  });

  it("an embedded kind without its type", () => {
    const spec = {
      selector: {},
      template: {},
      volumeClaimTemplates: [{ metadata: { uid: null } }],
    };
    const set = unwrap(decode(StatefulSet, { apiVersion: "apps/v1", kind: "StatefulSet", spec }));
    expect(set.spec.volumeClaimTemplates).toStrictEqual([{ metadata: {} }]);
    expect(APIVersions.is({ kind: "APIVersions", versions: ["v1"] })).toBe(true);
  });

  it("schemas within schemas, and a bound beyond 2^53", () => {
    const schema = { items: [{ maximum: 2n ** 62n }], additionalProperties: false };
    expect(unwrap(decode(JSONSchemaProps, schema)).items).toEqual([{ maximum: 2 ** 62 }]);
    expect(decode(JSONSchemaProps, { items: { type: 1 } }).left.message).toMatch(/^items\.type: /);
    expect(decode(JSONSchemaProps, { items: 1 })._tag).toBe("Left");
  });
});

it("carries merge keys and list-map keys, which differ", () => {
  expect(Container.schema.properties.ports).toMatchObject({
    "x-kubernetes-patch-merge-key": "containerPort",
    "x-kubernetes-list-map-keys": ["containerPort", "protocol"],
    items: {
      title: "io.k8s.api.core.v1.ContainerPort",
      properties: { protocol: { default: "TCP" } },
    },
  });
});
