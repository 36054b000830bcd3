import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { unwrap } from "@kubets/apimachinery";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { scratchFolder } from "../testing/mock-server.js";
import { scriptedClient } from "../testing/scripted-client.js";

const kindOf = (kind) => ({ group: "a.test", version: "v1", kind });
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

function aggregatedServer(kinds, more = []) {
  return ({ path }) => {
    if (path.startsWith("/apis/")) return { status: 404, body: "404 page not found" };
    const resources = kinds.map((kind) => ({
      resource: `${kind.toLowerCase()}s`,
      responseKind: { kind },
    }));
    const items = [
      { metadata: { name: "a.test" }, versions: [{ version: "v1", resources }] },
      ...more,
    ];
    return { json: { kind: "APIGroupDiscoveryList", items: path === "/apis" ? items : [] } };
  };
}

describe("fetching", () => {
  it("is shared by concurrent callers, and outlives one that gives up", async () => {
    const { client, paths } = scriptedClient(aggregatedServer(["Cat"]));
    const controller = new AbortController();
    const lookups = [controller, {}, {}].map(({ signal }) =>
      client.discovery.mapKind(kindOf("Cat"), { signal }),
    );
    controller.abort();
    const results = await Promise.all(lookups);
    expect(results.map((each) => each.right?.resource ?? each.left.reason)).toEqual([
      "Aborted",
      "cats",
      "cats",
    ]);
    expect(paths()).toEqual(["/api", "/apis"]);
  });

  it("tolerates a stale group, and does not call its kinds unknown", async () => {
    const stale = {
      metadata: { name: "b.test" },
      versions: [{ version: "v1", freshness: "Stale" }],
    };
    const { discovery } = scriptedClient(aggregatedServer(["Cat"], [stale])).client;
    expect(unwrap(await discovery.groups()).failures).toMatchObject([
      { group: "b.test", version: "v1" },
    ]);
    expect(unwrap(await discovery.mapArgument("cat"))).toMatchObject([{ kind: "Cat" }]);
    expect((await discovery.mapKind({ group: "b.test", kind: "X" })).left.reason).toBe(
      "ServiceUnavailable",
    );
    expect((await discovery.mapKind(kindOf("X"))).left.reason).toBe("NoMatch");
  });

  it("reads the older form, preferred version first, past a group that fails", async () => {
    const versions = ["v2", "v1", "v0"].map((version) => ({ version }));
    const cats = { resources: [{ name: "cats", kind: "Cat" }] };
    const documents = {
      "/apis": { groups: [{ name: "a.test", versions, preferredVersion: { version: "v1" } }] },
      "/apis/a.test/v2": cats,
      "/apis/a.test/v1": cats,
    };
    const { client } = scriptedClient(({ path }) =>
      documents[path]
        ? { json: documents[path] }
        : { status: path === "/api" ? 404 : 503, body: "" },
    );
    const { groups, failures } = unwrap(await client.discovery.groups());
    expect(groups).toMatchObject([{ versions: [{ version: "v1" }, { version: "v2" }] }]);
    expect(failures).toMatchObject([{ version: "v0", error: { reason: "ServiceUnavailable" } }]);
  });

  it("does not remember a failure", async () => {
    let answer = () => ({ json: { groups: 1 } });
    const { discovery } = scriptedClient((request) => answer(request)).client;
    expect((await discovery.groups()).left.reason).toBe("BadResponse");
    answer = aggregatedServer(["Cat"]);
    expect(unwrap(await discovery.groups()).groups).toHaveLength(1);
  });
});

describe("the disk cache", () => {
  /** How many requests a new client needs to find a kind. */
  async function requestsFor(kind, served, cacheDir) {
    const { client, requests } = scriptedClient(aggregatedServer(served), { cacheDir });
    expect(unwrap(await client.discovery.mapKind(kindOf(kind))).kind).toBe(kind);
    return requests.length;
  }

  it("serves the next client, and is refreshed by an unknown kind or by age", async () => {
    const folder = scratchFolder();
    expect(await requestsFor("Cat", ["Cat"], folder)).toBe(2);
    expect(await requestsFor("Cat", [], folder)).toBe(0);
    expect(await requestsFor("Dog", ["Dog"], folder)).toBe(2);
    expect(await requestsFor("Dog", [], folder)).toBe(0);
    expect([readdirSync(folder), filesIn(folder).length]).toEqual([["kubets"], 1]);
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 7 * 3_600_000 });
    onTestFinished(() => vi.useRealTimers());
    expect(await requestsFor("Dog", ["Dog"], folder)).toBe(2);
  });

  it.each([
    ["emptied", () => ""],
    ["cut short", (text) => text.slice(0, -9)],
    ["altered", (text) => text.replace("cats", "rats")],
  ])("is replaced when %s", async (_, damage) => {
    const folder = scratchFolder();
    await requestsFor("Cat", ["Cat"], folder);
    for (const file of filesIn(folder)) writeFileSync(file, damage(readFileSync(file, "utf8")));
    expect(await requestsFor("Cat", ["Cat"], folder)).toBe(2);
    expect(await requestsFor("Cat", ["Cat"], folder)).toBe(0);
  });

  it("is done without when it cannot be written", async () => {
    expect(await requestsFor("Cat", ["Cat"], scratchFolder({ kubets: "a file" }))).toBe(2);
  });

  it.each([
    ["invalidate", (client) => client.discovery.invalidate()],
    ["a path that the server does not know", (client) => client.resource(kindOf("Cat")).list()],
  ])("is dropped by %s", async (_, act) => {
    const cacheDir = scratchFolder();
    await requestsFor("Cat", ["Cat"], cacheDir);
    const { client } = scriptedClient(aggregatedServer([]), { cacheDir });
    await act(client);
    expect(filesIn(cacheDir)).toEqual([]);
    expect((await client.discovery.mapKind(kindOf("Cat"))).left.reason).toBe("NoMatch");
  });

  it("keeps an OpenAPI document for as long as its hash stands", async () => {
    const cacheDir = scratchFolder();
    async function requestsWith(hash) {
      const index = { paths: { "apis/a.test/v1": { serverRelativeURL: `/x?hash=${hash}` } } };
      const answer = ({ path }) => ({ json: path === "/openapi/v3" ? index : { openapi: hash } });
      const { client, requests } = scriptedClient(answer, { cacheDir });
      const documents = await Promise.all([0, 1].map(() => client.discovery.openApi(kindOf(""))));
      expect(documents.map(unwrap)).toEqual([{ openapi: hash }, { openapi: hash }]);
      return requests.length;
    }
    expect([await requestsWith("A"), await requestsWith("A"), await requestsWith("B")]).toEqual([
      2, 1, 2,
    ]);
  });
});
