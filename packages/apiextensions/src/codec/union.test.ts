import { fileURLToPath } from "node:url";
import { decode, unwrap } from "@kubets/apimachinery";
import * as k from "@kubets/apimachinery/codec";
import { run } from "@kubets/control-plane";
import * as t from "io-ts";
import { expect, it } from "vitest";
import { atMostOneOf, combine, match, oneOf } from "../union/index.js";

const Target = oneOf({ host: k.string(), port: k.int32(), ["__proto__"]: k.boolean() });
const Auth = atMostOneOf({ token: k.string(), key: k.string() });
const messageOf = (codec, input) => decode(codec, input).left?.message;

it("refuses no member and two members, with the path of the union", () => {
  const Spec = k.object({ targets: k.array(Target) });
  const message = "targets[1]: Invalid value: Exactly one of host, port, or __proto__ must be set";
  expect(messageOf(Spec, { targets: [{ port: 0 }, {}] })).toBe(message);
  expect(messageOf(Spec, { targets: [{ host: "" }, { host: "a", port: 1 }] })).toBe(message);
  expect([{}, { port: 1 }, { host: "a", port: 1 }, []].map(Target.is)).toEqual([
    false,
    true,
    false,
    false,
  ]);
});

it("reads null as absent, keeps unknown fields, and checks the member", () => {
  expect(unwrap(decode(Target, { host: null, port: 1, newer: 2 }))).toEqual({ port: 1, newer: 2 });
  expect(messageOf(Target, { port: "a" })).toBe("port: Invalid value: expected int32, got string");
  expect(Target.is({ ["__proto__"]: true })).toBe(true);
});

it("allows none of at most one", () => {
  expect(messageOf(Auth, {})).toBeUndefined();
  expect(messageOf(Auth, { token: "a", key: "b" })).toContain(
    "At most one of token or key may be set",
  );
});

it("decodes and encodes through members that change their values", () => {
  const Digits = new t.Type("digits", t.number.is, (input) => t.success(Number(input)), String);
  const Both = combine(k.object({ own: Digits }), oneOf({ count: Digits, name: k.string() }));
  const decoded = unwrap(decode(Both, { own: "1", count: "2" }));
  expect(decoded).toEqual({ own: 1, count: 2 });
  expect(Both.encode(decoded)).toEqual({ own: "1", count: "2" });
});

it("reports the faults of both parts of a combination", () => {
  const { fieldErrors } = decode(combine(k.object({ user: k.string() }), Target), {}).left;
  expect(fieldErrors.map(({ field }) => field)).toEqual(["user", ""]);
});

it("matches the member that is set, even a falsy one", () => {
  const handlers = { host: (name) => `host ${name}`, port: (number) => `port ${number}` };
  expect(match({ port: 0 }, handlers)).toBe("port 0");
  expect(match({}, handlers, () => "none")).toBe("none");
  expect(() => match({}, handlers)).toThrow("none of host, port is set");
});

it("has the types that union.test-d.ts pins", async () => {
  const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
  const result = await run(path("../../../../node_modules/.bin/tsc"), [
    "-p",
    path("../../tsconfig.types.json"),
    "--listFiles",
  ]);
  expect(result.stdout).toContain("union.test-d.ts");
  expect(result.stdout.split("\n").filter((line) => line.includes("error TS"))).toEqual([]);
});
