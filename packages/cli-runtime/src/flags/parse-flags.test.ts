import { unwrap } from "@kubets/apimachinery";
import { expect, test } from "vitest";
import { configFlags, toConnectOptions } from "./config-flags.js";
import { flag } from "./flag.js";
import { parseFlags } from "./parse-flags.js";

const flags = {
  namespace: flag.string("", { short: "n" }),
  recursive: flag.boolean("", { short: "R" }),
  filename: flag.strings("", { short: "f" }),
  dryRun: flag.choice("", ["none", "client", "server"], { default: "none", bare: "client" }),
  timeout: flag.duration("", { default: "30s" }),
  gracePeriod: flag.integer("", { default: -1 }),
};

test.each([
  ["-nfoo", { namespace: "foo" }, []],
  ["-n=foo", { namespace: "foo" }, []],
  ["a -n foo b", { namespace: "foo" }, ["a", "b"]],
  ["--namespace=a=b", { namespace: "a=b" }, []],
  ["--namespace --recursive", { namespace: "--recursive", recursive: false }, []],
  ["-Rf dir", { recursive: true, filename: ["dir"] }, []],
  ["-R=false", { recursive: false }, []],
  ["--recursive false", { recursive: true }, ["false"]],
  ['-f a,b -f - -f "c,d"', { filename: ["a", "b", "-", "c,d"] }, []],
  ["--dry-run server", { dryRun: "client" }, ["server"]],
  ["--dry_run=server", { dryRun: "server" }, []],
  ["--timeout 1h2m0.5s --grace-period -5", { timeout: 3_720_500, gracePeriod: -5 }, []],
  ["- -- -n foo", { namespace: undefined, timeout: 30_000 }, ["-", "-n", "foo"]],
])("%s", (line, values, args) => {
  expect(unwrap(parseFlags(flags, line.split(" ")))).toMatchObject({ flags: values, args });
});

test.each([
  ["--token=secret", "unknown flag: --token"],
  ["--constructor", "unknown flag: --constructor"],
  ["-Rz", "unknown shorthand flag: 'z' in -z"],
  ["-f", "flag needs an argument: 'f' in -f"],
  [
    "--timeout=5",
    'invalid argument "5" for "--timeout" flag: must be a duration such as 30s or 1h5m',
  ],
  ["--recursive=yes", 'invalid argument "yes" for "--recursive" flag: must be true or false'],
])("%s is refused", (word, message) => {
  expect(parseFlags(flags, [word]).left.message).toBe(message);
});

test("the kubeconfig flags become options for connect", () => {
  const line = "-n shop --as-group a,b --as-group c --request-timeout 5 --context x";
  const options = toConnectOptions(unwrap(parseFlags(configFlags, line.split(" "))).flags);
  expect(options).toEqual({
    namespace: "shop",
    asGroups: ["a,b", "c"],
    timeoutMs: 5000,
    context: "x",
  });
});
