import { getEventListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { unwrap } from "@kubets/apimachinery";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { failureStatus } from "../testing/mock-server.js";
import { scriptedClient } from "../testing/scripted-client.js";

const post = { method: "POST", path: "/", body: {} };
const many = (count, call) => Promise.all(Array.from({ length: count }, call));

describe("retries", () => {
  beforeEach(() => {
    vi.useFakeTimers();
    return () => vi.useRealTimers();
  });
  const settle = async (promise) => (await Promise.all([promise, vi.runAllTimersAsync()]))[0];

  it.each([
    ["GET", 500, undefined, 6, "InternalError"],
    ["GET", 404, undefined, 1, "NotFound"],
    ["POST", 500, undefined, 1, "InternalError"],
    ["POST", 503, undefined, 1, "ServiceUnavailable"],
    ["POST", 503, "1", 11, "ServiceUnavailable"],
    ["POST", 504, "1", 1, "OutcomeUnknown"],
    ["POST", 429, undefined, 6, "TooManyRequests"],
    ["POST", 429, "1", 11, "TooManyRequests"],
    ["GET", 429, "86400", 1, "TooManyRequests"],
  ])("%s, %i, Retry-After %s: %i attempts", async (method, status, after, attempts, reason) => {
    const answer = { status, headers: { "retry-after": after }, json: failureStatus(status, "") };
    const { client, requests } = scriptedClient(() => answer);
    const { left } = await settle(client.request({ method, path: "/" }));
    expect([requests.length, left.reason]).toEqual([attempts, reason]);
  });

  it.each([() => "7", () => new Date(Date.now() + 8000).toUTCString()])(
    "waits as long as Retry-After asks",
    async (header) => {
      const times = [];
      const { client } = scriptedClient(() =>
        times.push(Date.now()) > 1
          ? { body: "" }
          : { status: 429, headers: { "retry-after": header() }, body: "" },
      );
      unwrap(await settle(client.request(post)));
      expect(times[1] - times[0]).toBeGreaterThanOrEqual(7000);
    },
  );

  it("settles near what a throttling server allows, and widens again", async () => {
    let [capacity, active, peak, refused] = [4, 0, 0, 0];
    const { client } = scriptedClient(async () => {
      if (active >= capacity) {
        refused++;
        return { status: 429, headers: { "retry-after": "1" }, body: "" };
      }
      peak = Math.max(peak, ++active);
      await new Promise((resolve) => setTimeout(resolve, 20));
      active--;
      return { body: "" };
    });
    await settle(many(300, () => client.request(post).then(unwrap)));
    expect(refused).toBeLessThan(120);
    capacity = 1000;
    await settle(many(3000, () => client.request(post).then(unwrap)));
    expect(peak).toBe(64);
  });
});

it("bounds requests in flight, in order, with one listener on a shared signal", async () => {
  let [active, peak] = [0, 0];
  const answer = async () => {
    peak = Math.max(peak, ++active);
    await sleep(1);
    active--;
    return { body: "" };
  };
  const { client, paths } = scriptedClient(answer, { maxInFlight: 3 });
  const { signal } = new AbortController();
  await many(30, (_, index) => client.request({ path: `/${index}`, signal }));
  expect(peak).toBe(3);
  expect(paths()).toEqual(Array.from({ length: 30 }, (_, index) => `/${index}`));
  expect(getEventListeners(signal, "abort")).toHaveLength(1);
});

it("never sends a queued write that was cancelled, and does not call its outcome unknown", async () => {
  const controller = new AbortController();
  const answer = () => sleep(5, { body: "" }).finally(() => controller.abort());
  const { client, requests } = scriptedClient(answer, { maxInFlight: 1 });
  const [, queued] = await Promise.all([
    client.request(post),
    client.request({ ...post, signal: controller.signal }),
  ]);
  expect([queued.left.reason, requests.length]).toEqual(["Aborted", 1]);
});

it("gives warnings to the call, or else to the client", async () => {
  const warning = [
    '299 - "a, \\"b\\"", 199 - "no"',
    `299 - "${Buffer.from("é\x1b!").toString("latin1")}"`,
  ];
  const [general, own] = [[], []];
  const { client } = scriptedClient(() => ({ headers: { warning }, body: "" }), {
    onWarning: (text) => general.push(text),
  });
  await client.request({ path: "/" });
  await client.request({ path: "/", onWarning: (text) => own.push(text) });
  expect(general).toEqual(['a, "b"', "é !"]);
  expect(own).toEqual(general);
});

it("encodes a raw request, and refuses one that HTTP cannot carry", async () => {
  const { client, requests } = scriptedClient(() => ({ body: "" }));
  const query = { s: "a=b&c", no: undefined };
  await client.request({ method: "put", path: "/a b#?x=1", query, body: { n: 2n ** 60n } });
  expect(requests).toMatchObject([
    { method: "PUT", path: "/a%20b%23?x=1&s=a%3Db%26c", body: '{"n":1152921504606846976}' },
  ]);
  for (const bad of [
    { path: "x" },
    { path: "/", method: "A B" },
    { path: "/", headers: { a: "\n" } },
  ]) {
    expect((await client.request(bad)).left.reason).toBe("BadUsage");
  }
});

it.each([
  [404, "NotFound"],
  [502, "InternalError"],
  [418, undefined],
])("gives a %i that has no Status the reason %s", async (status, reason) => {
  const { client } = scriptedClient(() => ({ status, body: "no" }), { retries: 0 });
  expect((await client.request({ path: "/" })).left.status.reason).toBe(reason);
});
