import {
  buildScheme,
  formatGroupVersion,
  groupVersionKindOf,
  parseObject,
  unwrap,
} from "@kubets/apimachinery";
import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import { describe, expect, it } from "vitest";
import * as apps from "../apps/install.js";
import { Deployment } from "../apps/v1.gen.js";
import { install } from "../install.js";

const scheme = unwrap(buildScheme(install, apps.install));
const template = { metadata: { labels: { app: "web" } } };
const old = (apiVersion, kind, spec) => ({ apiVersion, kind, spec: { template, ...spec } });

describe("install", () => {
  it("needs no other group for apps", () => {
    const own = unwrap(buildScheme(apps.install));
    const upgraded = pipe(
      parseObject(
        JSON.stringify(old("apps/v1beta1", "Deployment", { rollbackTo: { revision: 4 } })),
      ),
      E.flatMap(own.decode),
      E.map(own.default),
      E.flatMap((object) => own.convert(object, Deployment)),
    );
    expect(unwrap(upgraded)).toMatchObject({
      metadata: { annotations: { "deprecated.deployment.rollback.to": "4" } },
      spec: { revisionHistoryLimit: 2, selector: { matchLabels: { app: "web" } } },
    });
    expect(own.prioritizedVersions("apps").map(({ version }) => version)).toEqual([
      "v1",
      "v1beta2",
      "v1beta1",
    ]);
  });

  it("shares a hub between groups", () => {
    const hub = unwrap(scheme.convertToHub(scheme.default(old("extensions/v1beta1", "DaemonSet"))));
    expect(unwrap(scheme.objectKinds(hub)).map(formatGroupVersion)).toEqual([
      "apps/__internal",
      "extensions/__internal",
    ]);
    expect(unwrap(scheme.convertToVersion(hub))).toMatchObject({
      apiVersion: "apps/v1",
      spec: { updateStrategy: { type: "OnDelete" } },
    });
  });

  it("says what the target needs", () => {
    expect(scheme.convert(old("extensions/v1beta1", "Deployment"), Deployment).left.message).toBe(
      "cannot convert Deployment from extensions/v1beta1 to apps/v1: spec.selector: Required value",
    );
  });

  it("refuses an annotation that should hold a number", () => {
    const metadata = { annotations: { "deprecated.deployment.rollback.to": "last" } };
    const object = { ...old("apps/v1", "Deployment", { selector: {} }), metadata };
    expect(scheme.convertToVersion(object, "apps/v1beta1").left.message).toMatch(
      /must be an integer/,
    );
  });

  it.each([
    ["v1", "Pod", "spec.host", "spec.nodeName"],
    ["events.k8s.io/v1", "Event", "regarding.name", "involvedObject.name"],
    ["apps/v1beta1", "StatefulSet", "status.successful", "status.successful"],
    ["v1", "Node", "metadata.namespace", "field label not supported: metadata.namespace"],
    ["batch/v1beta1", "CronJob", "x", 'field label "x" not supported for "CronJob"'],
    [
      "apps/v1beta2",
      "StatefulSet",
      "x",
      "field label not supported for appsv1beta2.StatefulSet: x",
    ],
    ["batch/v1", "Job", "x", 'field label "x" not supported for Job'],
    [
      "apps/v1",
      "StatefulSet",
      "x",
      '"x" is not a known field selector: only "metadata.name", "metadata.namespace"',
    ],
  ])("answers the field label of %s %s %s", (apiVersion, kind, label, expected) => {
    const result = scheme.convertFieldLabel(groupVersionKindOf({ apiVersion, kind }), label, "v");
    expect(result.right?.label ?? result.left.message).toBe(expected);
  });
});
