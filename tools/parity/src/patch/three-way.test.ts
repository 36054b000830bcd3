import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { DaemonSet, Deployment, StatefulSet } from "@kubets/api/apps/v1";
import { Service } from "@kubets/api/core/v1";
import {
  applyStrategicPatch,
  createThreeWayStrategicPatch,
  toJson,
  unwrap,
} from "@kubets/apimachinery";
import { hasControlPlane, run, startControlPlane } from "@kubets/control-plane";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { randomTriple } from "./random-triples.js";

const count = 520;
const seed = Number(process.env.KUBETS_SEED ?? 1);
const codecs = { DaemonSet, Deployment, StatefulSet, Service };

const collection = ({ apiVersion, kind }) =>
  `${apiVersion === "v1" ? "/api" : "/apis"}/${apiVersion}/namespaces/default/${kind.toLowerCase()}s`;
const annotated = (object, annotations) => ({
  ...object,
  metadata: { ...object.metadata, annotations },
});
const recording = (object, manifest) =>
  annotated(object, {
    "kubectl.kubernetes.io/last-applied-configuration": `${toJson(annotated(manifest, {}))}\n`,
  });

function effectOf({ status, body }) {
  if (status !== 200) return "refused";
  const object = JSON.parse(body);
  return { ...object, metadata: { ...object.metadata, managedFields: undefined } };
}

/** The patches that `kubectl apply` sends, by path, each with the server's answer. */
async function patchesOfKubectl(plane, manifests) {
  const patches = new Map();
  const proxy = createServer(async (request, response) => {
    const { method, url } = request;
    const body = await text(request);
    const headers = { "content-type": request.headers["content-type"] ?? "application/json" };
    const answer = await plane.request(url, { method, headers, body: body || undefined });
    if (method === "PATCH") patches.set(url.split("?")[0], { patch: JSON.parse(body), answer });
    response.writeHead(answer.status, { "content-type": "application/json" }).end(answer.body);
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  const kubeconfig = join(plane.folder, "proxy.kubeconfig");
  const clusters = [
    { name: "proxy", cluster: { server: `http://127.0.0.1:${proxy.address().port}` } },
  ];
  const contexts = [{ name: "proxy", context: { cluster: "proxy" } }];
  writeFileSync(kubeconfig, JSON.stringify({ clusters, contexts, "current-context": "proxy" }));
  const flags = ["--dry-run=server", "--openapi-patch=false", "--validate=false"];
  const { stdout } = await run(join(plane.binaries, "kubectl"), ["apply", "-f", "-", ...flags], {
    stdin: manifests.map((manifest) => toJson(manifest)).join("\n"),
    env: { KUBECONFIG: kubeconfig, HOME: plane.folder },
  });
  proxy.close();
  return { patches, stdout };
}

describe.skipIf(!hasControlPlane)("three-way strategic patches beside kubectl's", () => {
  let plane;
  beforeAll(async () => {
    plane = await startControlPlane();
  });
  afterAll(() => plane?.stop());

  test(`${count} random triples give the same patch and the same object`, {
    timeout: 400_000,
  }, async () => {
    const triples = await Promise.all(
      Array.from({ length: count / 20 }, async (_, lane) => {
        const stored = [];
        for (let index = lane * 20; index < (lane + 1) * 20; index++) {
          const triple = JSON.parse(toJson(randomTriple(index, seed)));
          const body = toJson(recording(triple.live, triple.lastApplied));
          const created = await plane.request(collection(triple.live), { method: "POST", body });
          expect(created.status, created.body).toBe(201);
          stored.push({ ...triple, live: JSON.parse(created.body) });
        }
        return stored;
      }),
    ).then((lanes) => lanes.flat());
    const { patches, stdout } = await patchesOfKubectl(
      plane,
      triples.map(({ manifest }) => manifest),
    );

    for (const { lastApplied, manifest, live } of triples) {
      const path = `${collection(live)}/${live.metadata.name}`;
      const { schema } = codecs[live.kind];
      const versions = {
        original: annotated(lastApplied, {}),
        modified: recording(manifest, manifest),
        current: live,
      };
      const ours = createThreeWayStrategicPatch({ ...versions, schema });
      const theirs = patches.get(path);
      if (!theirs) {
        // kubectl found nothing to change, or could not make a patch.
        const unchanged = stdout.includes(`/${live.metadata.name} unchanged`);
        expect.soft(ours.right, path).toEqual(unchanged ? {} : undefined);
        continue;
      }
      expect.soft(ours.right, path).toEqual(theirs.patch);
      const patched = applyStrategicPatch(live, theirs.patch, schema);
      const answer =
        patched._tag === "Left"
          ? {}
          : await plane.request(`${path}?dryRun=All`, {
              method: "PUT",
              body: toJson(unwrap(patched)),
            });
      expect.soft(effectOf(answer), path).toEqual(effectOf(theirs.answer));
    }
    const accepted = [...patches.values()].filter(({ answer }) => answer.status === 200);
    expect(accepted.length).toBeGreaterThan(count * 0.7);
  });
});
