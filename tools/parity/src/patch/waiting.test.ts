import { unwrap } from "@kubets/apimachinery";
import { deleteObjects, patch, wait } from "@kubets/kubectl";
import { startSandbox } from "@kubets/sandbox";
import { afterEach, beforeEach, expect, test, vi } from "vitest";

const configMap = (name, finalizers) => ({
  apiVersion: "v1",
  kind: "ConfigMap",
  metadata: { name, finalizers },
});
const done = { for: "jsonpath={.data.state}=done", timeoutMs: 50_000 };

let sandbox;
beforeEach(async () => {
  sandbox = await startSandbox({
    objects: [configMap("a"), configMap("b", ["example.test/hold"])],
  });
});
afterEach(() => sandbox.stop());

const change = async (name, body) =>
  unwrap(await patch(sandbox.context, { resources: ["cm", name], patch: body }));

async function untilWatching() {
  const watches = sandbox.faults.delay({ ms: 1, verb: "watch" });
  await vi.waitUntil(() => watches.hits > 0, { timeout: 30_000 });
}

test.each(["dropWatches", "expireWatches"])(
  "a wait outlasts %s and a failing server",
  async (fault) => {
    const waiting = wait(sandbox.context, { resources: ["cm/a"], ...done });
    await untilWatching();
    await change("a", { data: { state: "busy" } });
    const outage = sandbox.faults.fail({ code: 500, verb: "list" });
    await vi.waitUntil(
      () => {
        sandbox.faults[fault]();
        return outage.hits > 0;
      },
      { timeout: 30_000 },
    );
    await change("a", { data: { state: "done" } });
    expect(unwrap(await waiting)).toMatchObject([{ object: { data: { state: "done" } } }]);
  },
);

test("one failure ends the wait for every object", async () => {
  const failOn = ["jsonpath={.data.state}=broken"];
  const waiting = wait(sandbox.context, { resources: ["cm", "a", "b"], ...done, failOn });
  await change("b", { data: { state: "broken" } });
  expect((await waiting).left).toMatchObject({
    reason: "WaitFailed",
    message: expect.stringContaining("configmaps/b"),
  });
});

test.each(["list", "watch"])("a wait polls where it may not %s", async (verb) => {
  const refusals = sandbox.faults.fail({ code: 403, verb, times: 1000 });
  const waiting = wait(sandbox.context, { resources: ["cm/a"], ...done });
  await vi.waitUntil(() => refusals.hits > 1, { timeout: 30_000 });
  await change("a", { data: { state: "done" } });
  expect(unwrap(await waiting)).toMatchObject([{ object: { data: { state: "done" } } }]);
});

test("a wait can be cancelled", async () => {
  const controller = new AbortController();
  const waiting = wait(sandbox.context, {
    resources: ["cm/a"],
    ...done,
    signal: controller.signal,
  });
  await untilWatching();
  controller.abort();
  expect((await waiting).left.reason).toBe("Aborted");
});

test("a deletion waits for finalizers", async () => {
  const deleting = deleteObjects(sandbox.context, { resources: ["cm/b"] });
  await untilWatching();
  await change("b", { metadata: { finalizers: null } });
  expect(unwrap(await deleting)).toMatchObject([{ action: "deleted" }]);
});
