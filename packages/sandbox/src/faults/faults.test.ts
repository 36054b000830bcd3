import { expect, test } from "vitest";
import { startSandbox } from "../sandbox.js";
import { configMap, configMaps, requester } from "../testing/requests.js";

test("a failure hits only its target, as often as asked, and changes nothing", async () => {
  await using sandbox = await startSandbox({ objects: [configMap("a"), configMap("b")] });
  const { send, ok } = requester(sandbox);
  const target = { verb: "patch", resource: "configmaps", namespace: "default", name: "a" };
  const fault = sandbox.faults.fail({ code: 409, times: 2, ...target });
  const patch = (name) => send("MERGE", `${configMaps}/${name}`, { data: { a: "1" } });
  expect((await patch("b")).status).toBe(200);
  expect((await patch("a")).value).toMatchObject({ reason: "Conflict", details: { name: "a" } });
  expect((await ok("GET", `${configMaps}/a`)).data).toBeUndefined();
  expect([(await patch("a")).status, (await patch("a")).status, fault.hits]).toEqual([409, 200, 2]);
});

test("a 429 says when to retry, and a lasting fault can be removed", async () => {
  await using sandbox = await startSandbox();
  const { send } = requester(sandbox);
  sandbox.faults.fail({ code: 429 });
  const outage = sandbox.faults.fail({ code: 500, times: Number.POSITIVE_INFINITY });
  expect(await send("GET", configMaps)).toMatchObject({
    status: 429,
    headers: { "retry-after": "1" },
  });
  expect((await send("GET", configMaps)).value.reason).toBe("InternalError");
  expect((await send("GET", "/api/v1")).status).toBe(200);
  outage.remove();
  expect((await send("GET", configMaps)).status).toBe(200);
  expect(() => sandbox.faults.fail({ code: 200 })).toThrow("from 400 to 599");
});

test("a delayed request is overtaken, and one that its client gave up is not carried out", async () => {
  await using sandbox = await startSandbox();
  const delay = sandbox.faults.delay({ ms: 3_600_000, verb: "create" });
  const giveUp = new AbortController();
  const request = {
    method: "POST",
    path: configMaps,
    body: configMap("slow"),
    signal: giveUp.signal,
  };
  const slow = sandbox.context.client.request(request);
  await expect.poll(() => delay.hits).toBe(1);
  await requester(sandbox).ok("POST", configMaps, configMap("quick"));
  giveUp.abort();
  expect((await slow)._tag).toBe("Left");
  sandbox.faults.delay({ ms: 5 });
  expect(await requester(sandbox).names(configMaps)).toEqual(["quick"]);
});

test("a dropped watch can resume, and an expired one cannot", async () => {
  await using sandbox = await startSandbox({ objects: [configMap("a")] });
  const { ok, watch } = requester(sandbox);
  const dropped = await watch(configMaps);
  const from = `resourceVersion=${(await dropped.next()).object.metadata.resourceVersion}`;
  expect(sandbox.faults.dropWatches({ resource: "secrets" })).toBe(0);
  expect(sandbox.faults.dropWatches({ resource: "configmaps" })).toBe(1);
  await expect(dropped.next()).rejects.toThrow("reset");

  await ok("DELETE", `${configMaps}/a`);
  const resumed = await watch(configMaps, from);
  expect((await resumed.next()).type).toBe("DELETED");
  sandbox.faults.expireWatches();
  expect((await resumed.next()).object.code).toBe(410);
  expect((await (await watch(configMaps, from)).next()).object.code).toBe(410);

  const { resourceVersion } = (await ok("GET", configMaps)).metadata;
  await ok("POST", configMaps, configMap("b"));
  const afresh = await watch(configMaps, `resourceVersion=${resourceVersion}`);
  expect((await afresh.next()).type).toBe("ADDED");
});
