import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { hasControlPlane, startControlPlane, writeKubeconfig } from "@kubets/control-plane";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { startFaultProxy } from "../harness/fault-proxy.js";
import { createWorkspace } from "../harness/play-case.js";
import { configMap, deployment, documents, service } from "../harness/sample-manifests.js";
import { kubectl, kubets, kubetsProgram } from "../harness/tools.js";

let server;
let proxy;
let count = 0;

const isWrite = ({ method, path }) => method !== "GET" && !path.includes("dryRun");
const status = (code, reason, headers) => ({
  status: code,
  headers: { "content-type": "application/json", ...headers },
  body: JSON.stringify({
    apiVersion: "v1",
    kind: "Status",
    status: "Failure",
    code,
    reason,
    message: reason,
  }),
});

/** Lets a fault hit the first `times` requests that match. */
function inject(matches, fault, times = 1) {
  let left = times;
  proxy.intercept = async (exchange) => {
    if (left === 0 || !matches(exchange)) return false;
    left--;
    return (await fault(exchange)) !== false;
  };
}

async function open(files) {
  const workspace = await createWorkspace(server, `proxied ${count++}`, files);
  const kubeconfig = join(workspace.folder, "proxy.kubeconfig");
  writeKubeconfig(kubeconfig, { ...server, url: proxy.url, namespace: workspace.namespace });
  proxy.intercept = () => false;
  proxy.log.length = 0;
  const env = { KUBECONFIG: kubeconfig };
  const run = async (line, more) => {
    const result = await workspace.run(kubets, { line, env: { ...env, ...more } });
    expect(result.stderr).not.toMatch(/^\s+at /m);
    expect(result.stdout + result.stderr).not.toContain(server.token);
    return result;
  };
  const stored = async (path) =>
    JSON.parse((await server.request(path.replace("$NS", workspace.namespace))).body);
  /** With the fault gone, one more run mends everything and the next has nothing to do. */
  const expectConverges = async (file) => {
    proxy.intercept = () => false;
    expect((await run(`apply -f ${file}`)).exitCode).toBe(0);
    expect(await workspace.run(kubectl, `diff -f ${file}`)).toMatchObject({
      exitCode: 0,
      stdout: "",
    });
  };
  return {
    ...workspace,
    env,
    run,
    stored,
    expectConverges,
    direct: (line) => workspace.run(kubectl, line),
  };
}

const three = (value) => documents(...["a", "b", "c"].map((name) => configMap(name, { value })));
const revisions = { "1.yaml": three("1"), "2.yaml": three("2") };
const isAboutB = ({ path, body }) => /\/b(\?|$)/.test(path) || body.includes('"name":"b"');
const html = {
  status: 502,
  headers: { "content-type": "text/html" },
  body: "<html><h1>Bad Gateway</h1></html>",
};

describe.skipIf(!hasControlPlane)("through a proxy in front of a real server", () => {
  beforeAll(async () => {
    server = await startControlPlane();
    proxy = await startFaultProxy(server);
  });
  afterAll(async () => {
    proxy?.stop();
    await server?.stop();
  });

  describe("faults", () => {
    test.each([
      ["a reset", (exchange) => exchange.reset()],
      ["a cut body", async (exchange) => exchange.cut(await exchange.forward())],
      ["a hang", () => true],
      [
        "a 429",
        (exchange) => exchange.respond(status(429, "TooManyRequests", { "retry-after": "1" })),
      ],
      ["a 500", (exchange) => exchange.respond(status(500, "InternalError"))],
      ["a 503", (exchange) => exchange.respond(status(503, "ServiceUnavailable"))],
      ["an HTML page", (exchange) => exchange.respond(html)],
    ])("%s in a read ends in success", async (_, fault) => {
      const { run, direct } = await open(revisions);
      await direct("apply -f 1.yaml");
      inject((exchange) => exchange.method === "GET" && isAboutB(exchange), fault);
      expect(await run("apply -f 2.yaml --request-timeout=3s --concurrency=1")).toMatchObject({
        exitCode: 0,
        stdout: "configmap/a configured\nconfigmap/b configured\nconfigmap/c configured\n",
      });
    });

    const stores = (fault) => async (exchange) => fault(exchange, await exchange.forward());
    test.each([
      ["a reset before the server", (exchange) => exchange.reset(), /may or may not|unknown/],
      [
        "a reset after the server",
        stores((exchange) => exchange.reset()),
        /may or may not|unknown/,
      ],
      ["a cut body", stores((exchange, answer) => exchange.cut(answer)), /may or may not|unknown/],
      ["a hang", stores(() => true), /may or may not|unknown/],
      ["a 500", (exchange) => exchange.respond(status(500, "InternalError")), /InternalError/],
      [
        "a gateway's HTML page",
        stores((exchange) => exchange.respond(html)),
        /may or may not|unknown/,
      ],
    ])("%s in a write is reported and not repeated", async (_, fault, message) => {
      const { run, expectConverges } = await open(revisions);
      for (const file of ["1.yaml", "2.yaml"]) {
        proxy.log.length = 0;
        inject((exchange) => isWrite(exchange) && isAboutB(exchange), fault);
        const { exitCode, stdout, stderr } = await run(
          `apply -f ${file} --request-timeout=2s --concurrency=1`,
        );
        expect(exitCode).toBe(1);
        expect(stdout).toMatch(/^configmap\/a \w+\nconfigmap\/c \w+\n$/);
        expect(stderr).toMatch(new RegExp(`${file}:6:1: configmap/b`));
        expect(stderr).toMatch(message);
        expect(stderr).not.toContain("<html>");
        expect(proxy.log.filter(isWrite).filter(isAboutB)).toHaveLength(1);
        await expectConverges(file);
      }
    });

    test("a 429 in a write is repeated once the server's pause is over", async () => {
      const { run } = await open(revisions);
      const times = [];
      const matches = (exchange) =>
        isWrite(exchange) && isAboutB(exchange) && times.push(Date.now());
      proxy.intercept = (exchange) =>
        matches(exchange) === 1 &&
        !exchange.respond(status(429, "TooManyRequests", { "retry-after": "1" }));
      expect((await run("apply -f 1.yaml")).exitCode).toBe(0);
      expect(times[1] - times[0]).toBeGreaterThanOrEqual(990);
    });

    test("an expired token is renewed by its plugin, or else named", async () => {
      const { run, folder, namespace } = await open({
        ...revisions,
        "plugin.cjs": `const fs = require("fs");
          const token = fs.existsSync(__filename + ".used") ? process.argv[2] : "expired";
          fs.writeFileSync(__filename + ".used", "");
          console.log(JSON.stringify({ apiVersion: "client.authentication.k8s.io/v1", kind: "ExecCredential", status: { token } }));`,
      });
      const exec = {
        apiVersion: "client.authentication.k8s.io/v1",
        interactiveMode: "Never",
        command: process.execPath,
        args: [join(folder, "plugin.cjs"), server.token],
      };
      const config = {
        "current-context": "c",
        clusters: [
          { name: "c", cluster: { server: proxy.url, "certificate-authority": server.caFile } },
        ],
        users: [{ name: "c", user: { exec } }],
        contexts: [{ name: "c", context: { cluster: "c", user: "c", namespace } }],
      };
      writeFileSync(join(folder, "exec.json"), JSON.stringify(config));
      expect((await run("apply -f 1.yaml --kubeconfig=exec.json -v=9")).exitCode).toBe(0);
      const refused = await run("apply -f 2.yaml --token=stale-token-value -v=9");
      expect(refused).toMatchObject({
        exitCode: 1,
        stdout: "",
        stderr: expect.stringContaining("You must be logged in"),
      });
      expect(refused.stderr).not.toContain("stale-token-value");
    });

    test("one API group that fails discovery stops no other", async () => {
      const { run, folder } = await open({
        "a.yaml": documents(configMap("a", {}), deployment("a", "a:1")),
      });
      proxy.intercept = (exchange) => {
        // As a server without aggregated discovery would answer.
        exchange.headers.accept = "application/json";
        return (
          /^\/apis\/apps\/v1(\?|$)/.test(exchange.path) &&
          !exchange.respond(status(503, "ServiceUnavailable"))
        );
      };
      const result = await run(`apply -f a.yaml --cache-dir=${folder}/cache`);
      expect(result).toMatchObject({
        exitCode: 1,
        stdout: "configmap/a created\n",
        stderr: expect.stringContaining("apps/v1"),
      });
      proxy.intercept = () => false;
      expect((await run(`apply -f a.yaml --cache-dir=${folder}/cache`)).stdout).toContain(
        "deployment.apps/a created",
      );
    });

    test("damaged, unusable and read-only caches do no harm", async () => {
      const { run, folder } = await open({ ...revisions, "a-file": "" });
      const home = { HOME: folder };
      await run("apply -f 1.yaml", home);
      const files = [".kube", ".cache"]
        .flatMap((name) =>
          readdirSync(join(folder, name), { recursive: true }).map((path) =>
            join(folder, name, path),
          ),
        )
        .filter((path) => statSync(path).isFile());
      expect(files.length).toBeGreaterThan(1);
      for (const damage of ["", '{"cut', "null", '{"groups":[5]}', "\0".repeat(5000)]) {
        for (const file of files) writeFileSync(file, damage);
        expect(await run("apply -f 1.yaml", home)).toMatchObject({ exitCode: 0, stderr: "" });
      }
      for (const file of files) chmodSync(file, 0o400);
      expect(await run("apply -f 1.yaml", home)).toMatchObject({ exitCode: 0, stderr: "" });
      expect(await run("apply -f 2.yaml", { HOME: join(folder, "a-file") })).toMatchObject({
        exitCode: 0,
        stderr: "",
      });
    });

    async function start({ folder, env }, ...args) {
      const options = { cwd: folder, env: { ...env, HOME: server.folder } };
      return spawn(process.execPath, [await kubetsProgram(), ...args], options);
    }

    test("Ctrl-C says what was and was not applied, and prunes nothing", async () => {
      const workspace = await open({ ...revisions, "old.yaml": configMap("old", {}) });
      await workspace.direct("apply -f old.yaml");
      const child = await start(
        workspace,
        "apply",
        "-f",
        "1.yaml",
        "--concurrency=1",
        "--prune",
        "--all",
      );
      inject(
        (exchange) => isWrite(exchange) && isAboutB(exchange),
        () => child.kill("SIGINT"),
      );
      const [stdout, stderr, [exitCode]] = await Promise.all([
        text(child.stdout),
        text(child.stderr),
        once(child, "exit"),
      ]);
      expect([exitCode, stdout]).toEqual([130, "configmap/a created\n"]);
      expect(stderr).toMatch(
        /configmap\/b: .*(may or may not|unknown).*\n.*configmap\/c was not applied: the run was interrupted\n$/,
      );
      expect((await workspace.direct("get configmap old")).exitCode).toBe(0);
      await workspace.expectConverges("1.yaml");
    });

    test("a server that has gone is one error, and is not asked about every object", async () => {
      const many = Array.from({ length: 200 }, (_, index) => configMap(`c${index}`, {}));
      const { run } = await open({ "many.yaml": documents(...many) });
      const isAboutObject = ({ path }) => path.includes("/configmaps");
      inject(isAboutObject, (exchange) => exchange.respond(status(401, "Unauthorized")), Infinity);
      for (const command of ["apply --concurrency=4", "get", "delete"]) {
        proxy.log.length = 0;
        const { exitCode, stderr } = await run(`${command} -f many.yaml`);
        expect(exitCode).toBe(1);
        expect(stderr.trim().split("\n").length, stderr).toBeLessThan(5);
        expect(proxy.log.filter(isAboutObject).length).toBeLessThan(50);
        if (command.startsWith("apply")) expect(stderr).toContain("and 197 more were not applied");
      }
    });

    test("a closed pipe ends the run quietly", async () => {
      const child = await start(await open(revisions), "apply", "-f", "1.yaml");
      child.stdout.destroy();
      const [stderr, [exitCode]] = await Promise.all([text(child.stderr), once(child, "exit")]);
      expect([exitCode, stderr]).toEqual([141, ""]);
    });

    test("two applies at once both succeed", async () => {
      const names = Array.from({ length: 20 }, (_, index) => `app-${index}`);
      const ports = "{name: tcp, port: 53}, {name: udp, port: 53, protocol: UDP}";
      const bundle = (revision) =>
        documents(
          ...names.flatMap((name) => [
            deployment(name, `a:${revision}`),
            service(name, `${ports}, {name: x, port: ${revision}}`),
          ]),
        );
      const { run, expectConverges } = await open({ "1.yaml": bundle(1), "2.yaml": bundle(2) });
      for (const file of ["1.yaml", "2.yaml"]) {
        const results = await Promise.all([run(`apply -f ${file}`), run(`apply -f ${file}`)]);
        expect(results).toMatchObject([
          { exitCode: 0, stderr: "" },
          { exitCode: 0, stderr: "" },
        ]);
        await expectConverges(file);
      }
    });

    test("a mended list never overwrites a change made after it was read", async () => {
      const tcp = "{name: tcp, port: 53}";
      const { run, direct, stored } = await open({
        "1.yaml": service("dns", tcp),
        "2.yaml": service("dns", `${tcp}, {name: udp, port: 53, protocol: UDP}`),
      });
      await run("apply -f 1.yaml");
      inject(isWrite, () =>
        direct(`patch service dns -p '{"spec":{"ports":[{"name":"theirs","port":9}]}}'`).then(
          () => false,
        ),
      );
      expect((await run("apply -f 2.yaml")).exitCode).toBe(0);
      const { spec } = await stored("/api/v1/namespaces/$NS/services/dns");
      expect(spec.ports.map(({ name }) => name).sort()).toEqual(["tcp", "theirs", "udp"]);
    });

    test("credentials follow no redirect and go to no manifest's host", async () => {
      const seen = [];
      const other = createServer(({ headers }, response) => {
        seen.push(headers.authorization);
        response.end(configMap("fetched", {}));
      }).listen(0, "127.0.0.1");
      await once(other, "listening");
      const url = `http://127.0.0.1:${other.address().port}/a.yaml`;
      const { run } = await open(revisions);
      expect((await run(`apply -f ${url}`)).stdout).toBe("configmap/fetched created\n");
      inject(
        isAboutB,
        (exchange) => exchange.respond({ status: 307, headers: { location: url } }),
        Infinity,
      );
      expect(await run("apply -f 1.yaml")).toMatchObject({
        exitCode: 1,
        stderr: expect.stringContaining("redirect"),
      });
      other.close();
      expect(seen).toEqual([undefined]);
    });

    test("a name like ../x reaches no other path", async () => {
      const { run } = await open({
        "a.yaml": documents(
          ...["../secrets/x", "..", "a?b#c"].map((name) => configMap(`"${name}"`, {})),
        ),
      });
      expect(await run("apply -f a.yaml")).toMatchObject({ exitCode: 1, stdout: "" });
      const paths = proxy.log
        .map(({ path }) => path.replace(/\?.*/, ""))
        .filter((path) => path.includes("/namespaces/"));
      for (const path of paths) expect(path).toMatch(/\/configmaps(\/a%3Fb%23c)?$/);
    });
  });

  describe("concurrency", () => {
    const object = (apiVersion, kind, name, rest = "") =>
      `apiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: {name: ${name}}\n${rest}\n`;
    const rbac = "rbac.authorization.k8s.io/v1";
    const many = (length) =>
      documents(...Array.from({ length }, (_, index) => configMap(`m-${index}`, {})));
    const writeOf = (name) =>
      proxy.log.filter(isWrite).find(({ body }) => JSON.parse(body).metadata.name === name);
    const mostInFlight = (exchanges) =>
      Math.max(
        ...exchanges.map(
          ({ start }) =>
            exchanges.filter((other) => other.start <= start && other.end > start).length,
        ),
      );

    test("no object overtakes one that it may depend on, and output keeps the input's order", async () => {
      const bundle = [
        configMap("before-quota", {}),
        object("v1", "ResourceQuota", "quota", "spec: {hard: {pods: 9}}"),
        object("v1", "ServiceAccount", "account"),
        object(rbac, "Role", "role"),
        object(
          rbac,
          "RoleBinding",
          "binding",
          "roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: role}",
        ),
        object("v1", "Secret", "secret"),
        object("storage.k8s.io/v1", "StorageClass", "class", "provisioner: example.test/none"),
        object(
          "v1",
          "PersistentVolumeClaim",
          "claim",
          "spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}",
        ),
        deployment("first", "a:1"),
        configMap("independent", {}),
        object("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration", "hooks"),
        configMap("after-hooks", {}),
      ];
      const { run } = await open({ "a.yaml": documents(...bundle) });
      // Earlier objects are held longer, so that a later one would overtake them if it could.
      const names = bundle.map((manifest) => /name: ([\w-]+)/.exec(manifest)[1]);
      proxy.intercept = (exchange) =>
        isWrite(exchange) &&
        sleep(20 * (names.length - names.indexOf(JSON.parse(exchange.body).metadata.name)));
      const { stdout, stderr } = await run("apply -f a.yaml");
      expect(stdout.match(/(?<=\/)[\w-]+(?= created)/g), stderr).toEqual(names);
      for (const [earlier, later] of [
        ["before-quota", "quota"],
        ["quota", "account"],
        ["role", "binding"],
        ["account", "secret"],
        ["class", "claim"],
        ...["account", "binding", "secret", "claim"].map((name) => [name, "first"]),
        ["first", "hooks"],
        ["hooks", "after-hooks"],
      ]) {
        expect(writeOf(earlier).end, `${earlier} before ${later}`).toBeLessThan(
          writeOf(later).start,
        );
      }
      expect(writeOf("independent").start).toBeLessThan(writeOf("first").start);
    });

    test("the same object twice is applied twice, in order", async () => {
      const { run, stored } = await open({
        "a.yaml": documents(configMap("a", { old: "x" }), many(5), configMap("a", { new: "x" })),
      });
      expect((await run("apply -f a.yaml")).stdout).toMatch(
        /^configmap\/a created\n.*configmap\/a configured\n$/s,
      );
      expect((await stored("/api/v1/namespaces/$NS/configmaps/a")).data).toEqual({ new: "x" });
    });

    test("--concurrency=1 reads and writes one object after another", async () => {
      const { run } = await open({ "a.yaml": documents(deployment("first", "a:1"), many(5)) });
      await run("apply -f a.yaml --concurrency=1");
      const requests = proxy.log.filter(({ path }) => path.includes("/namespaces/"));
      expect(requests.map(({ method }) => method).join(" ")).toBe(
        Array(6).fill("GET POST").join(" "),
      );
      expect(requests[1]).toBe(writeOf("first"));
      expect(mostInFlight(requests)).toBe(1);
    });

    test("requests in flight are bounded, and yield to 429s", async () => {
      const { run } = await open({ "a.yaml": many(200) });
      let busy = 0;
      let refused = 0;
      proxy.intercept = async (exchange) => {
        if (!isWrite(exchange)) return false;
        if (busy >= 16)
          return (
            ++refused && !exchange.respond(status(429, "TooManyRequests", { "retry-after": "1" }))
          );
        busy++;
        await sleep(50);
        const answer = await exchange.forward();
        busy--;
        return !exchange.respond(answer);
      };
      expect((await run("apply -f a.yaml")).stdout.match(/ created$/gm)).toHaveLength(200);
      expect(mostInFlight(proxy.log)).toBeLessThanOrEqual(64);
      expect(refused).toBeGreaterThan(0);
      expect(refused).toBeLessThan(150);
    });

    test("one LIST serves many objects, but never Secrets", async () => {
      const secrets = Array.from({ length: 8 }, (_, index) => object("v1", "Secret", `s-${index}`));
      const { run } = await open({ "a.yaml": documents(many(8), ...secrets) });
      await run("apply -f a.yaml");
      proxy.log.length = 0;
      expect((await run("apply -f a.yaml")).stdout.match(/ unchanged$/gm)).toHaveLength(16);
      const paths = proxy.log
        .map(({ path }) => path.replace(/.*\/namespaces\/[^/]*|\?.*/g, ""))
        .sort();
      expect(paths).toEqual(["/configmaps", ...secrets.map((_, index) => `/secrets/s-${index}`)]);
    });

    test("a LIST stays small among many other objects", async () => {
      const others = Array.from({ length: 300 }, (_, index) => configMap(`a-${index}`, {}));
      const { run } = await open({ "a.yaml": many(8), "others.yaml": documents(...others) });
      await run("apply -f others.yaml -f a.yaml");
      proxy.log.length = 0;
      expect((await run("apply -f a.yaml")).stdout.match(/ unchanged$/gm)).toHaveLength(8);
      expect(proxy.log.flatMap(({ path }) => /\/configmaps\?.*/.exec(path) ?? [])).toEqual([
        "/configmaps?limit=32",
      ]);
    });

    test("RBAC that forbids LIST changes nothing but the requests", async () => {
      const { run, direct } = await open({ "a.yaml": many(8) });
      await direct("create role narrow --verb=get,create,patch --resource=configmaps");
      await direct("create rolebinding narrow --role=narrow --user=narrow");
      await expect
        .poll(async () => (await direct("auth can-i get configmaps --as=narrow")).exitCode, {
          timeout: 20_000,
        })
        .toBe(0);
      for (const action of ["created", "unchanged"]) {
        const { stdout, stderr } = await run("apply -f a.yaml --as=narrow");
        expect([stdout.split(` ${action}\n`).length - 1, stderr]).toEqual([8, ""]);
      }
    });
  });
});
