import { unwrap } from "@kubets/apimachinery";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { failureStatus } from "../testing/mock-server.js";
import { collect, configMaps, scriptedClient } from "../testing/scripted-client.js";

const named = (name) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name, resourceVersion: "7" },
});
const page = (names, token) => ({
  json: {
    apiVersion: "v1",
    kind: "ConfigMapList",
    metadata: { continue: token },
    items: names.map(named),
  },
});

function scripted(answer) {
  const { client, ...rest } = scriptedClient(answer);
  return { ...rest, client, resource: client.resource(configMaps, { namespace: "n" }) };
}

describe("paths", () => {
  it.each(["../x", "..", ".", "a%2Fb", "", undefined])("refuses the name %j", async (name) => {
    const { resource, requests } = scripted(() => ({ json: named("a") }));
    const results = [
      await resource.get(name),
      await resource.delete(name),
      await resource.update(named(name)),
    ];
    expect(results.map(({ left }) => left.reason)).toEqual(Array(3).fill("BadUsage"));
    expect(requests).toEqual([]);
  });

  it("keeps any name, namespace and subresource one segment, or refuses it", async () => {
    const text = fc.oneof(
      fc.string({ unit: fc.constantFrom(..."./%?#\\ a\n"), minLength: 1, maxLength: 3 }),
      fc.string({ unit: "binary", minLength: 1 }),
    );
    const property = fc.asyncProperty(text, text, text, async (namespace, name, subresource) => {
      const { resource, requests } = scripted(() => ({ json: named("a") }));
      const result = await resource.get(name, { namespace, subresource });
      if (result.left) return requests.length === 0;
      const segments = new URL(requests[0].path, "https://api.test").pathname.split("/");
      expect(segments.slice(4).map(decodeURIComponent)).toEqual([
        namespace,
        "configmaps",
        name,
        subresource,
      ]);
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 300) });
  });

  it("needs a namespace for all but reading a collection", async () => {
    const { client, paths } = scripted(() => page([]));
    const everywhere = client.resource(configMaps);
    for (const result of [await everywhere.get("a"), await everywhere.deleteCollection()]) {
      expect(result.left.message).toBe("a namespace is required for configmaps");
    }
    unwrap(await everywhere.list());
    expect(paths()).toEqual(["/api/v1/configmaps?limit=500"]);
  });
});

describe("list", () => {
  it("asks for everything at once when its token expires", async () => {
    const { resource, paths } = scripted(({ path }) => {
      if (path.includes("continue")) return { status: 410, json: failureStatus(410, "Expired") };
      return path.includes("limit") ? page(["a"], "next") : page(["a", "b"]);
    });
    expect(unwrap(await resource.list({ resourceVersion: "0" })).items).toEqual(
      ["a", "b"].map(named),
    );
    expect(paths().map((path) => path.split("?")[1])).toEqual([
      "limit=500&resourceVersion=0",
      "limit=500&continue=next",
      "resourceVersion=0",
    ]);
  });

  it.each([page(["a"], "again"), { json: named("a") }, { json: [] }])(
    "refuses %j",
    async (answer) => {
      expect((await scripted(() => answer).resource.list()).left.reason).toBe("BadResponse");
    },
  );
});

describe("watch", () => {
  const line = (type, object) => `${JSON.stringify({ type, object })}\n`;
  async function watch(pieces) {
    const body = (async function* () {
      yield* pieces;
    })();
    const events = await collect(scripted(() => ({ body })).resource.watch());
    return events.map((event) => event.right?.type ?? event.left.reason);
  }

  it("reads events wherever the pieces are cut, and never throws on damage", async () => {
    const text = `${line("ADDED", named("a"))}\n${line("BOOKMARK", named(""))}${line("DELETED", named("a")).trim()}`;
    const property = fc.asyncProperty(fc.array(fc.nat(text.length)), async (cuts) => {
      const edges = [0, ...cuts.sort((a, b) => a - b), text.length];
      const pieces = edges.slice(1).map((end, index) => text.slice(edges[index], end));
      expect(await watch(pieces)).toEqual(["ADDED", "BOOKMARK", "DELETED"]);
      expect((await watch(pieces.filter((_, index) => index % 2))).length).toBeLessThanOrEqual(3);
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 100) });
  });

  it("goes on after a bad object, and ends at any other error", async () => {
    const added = line("ADDED", named("a"));
    const expired = line("ERROR", failureStatus(410, "Expired"));
    expect(await watch([line("ADDED", {}), added, expired, added])).toEqual([
      "Invalid",
      "ADDED",
      "Expired",
    ]);
    expect(await watch(["<html>\n", added])).toEqual(["BadResponse"]);
  });
});
