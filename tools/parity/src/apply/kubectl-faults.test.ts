import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { hasControlPlane, startControlPlane } from "@kubets/control-plane";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createWorkspace } from "../harness/play-case.js";
import { configMap, deployment, documents, service } from "../harness/sample-manifests.js";
import { kubectl, kubets } from "../harness/tools.js";

const inputs = fileURLToPath(new URL("inputs", import.meta.url));

const container = (object) => object.spec.template.spec.containers[0];
const ports = (list) => list.map((port) => `${port.port ?? port.containerPort}/${port.protocol}`);
const env = (object) => container(object).env.map(({ name, value }) => `${name}=${value}`);

/** A CRD whose `spec` is an object with these further keywords. The first version is stored. */
function definition(kind, keywords, versions = ["v1"]) {
  const plural = `${kind.toLowerCase()}s`;
  const schema = `{openAPIV3Schema: {type: object, properties: {spec: {type: object, ${keywords}}}}}`;
  const served = versions.map(
    (name, index) => `{name: ${name}, served: true, storage: ${index === 0}, schema: ${schema}}`,
  );
  return `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: ${plural}.cases.example.com}
spec: {group: cases.example.com, scope: Namespaced, names: {kind: ${kind}, plural: ${plural}}, versions: [${served}]}
`;
}

const custom = (kind, version, spec) =>
  `apiVersion: cases.example.com/${version}\nkind: ${kind}\nmetadata: {name: a}\nspec: ${spec}\n`;

describe.skipIf(!hasControlPlane)("where kubectl goes wrong", () => {
  let server;
  let count = 0;

  beforeAll(async () => {
    server = await startControlPlane();
  });
  afterAll(() => server?.stop());

  /** A namespace with the files of a folder in inputs/, or with the given ones. */
  async function open(source) {
    const files =
      typeof source === "string"
        ? Object.fromEntries(
            readdirSync(join(inputs, source)).map((name) => [
              name,
              readFileSync(join(inputs, source, name), "utf8"),
            ]),
          )
        : source;
    const workspace = await createWorkspace(server, `faults ${count++}`, files);
    const expecting =
      (tool) =>
      async (line, exitCode = 0) => {
        const result = await workspace.run(tool, line);
        expect(result.exitCode, `${line}\n${result.stdout}${result.stderr}`).toBe(exitCode);
        return result;
      };
    const [run, other] = [expecting(kubets), expecting(kubectl)];
    const get = async (target) =>
      JSON.parse((await other(`get ${target} -o json --show-managed-fields`)).stdout);
    if (files["setup.yaml"]) {
      await other("apply -f setup.yaml");
      await other("wait -f setup.yaml --for=condition=Established");
    }
    /** Applying a file again writes nothing, and diff agrees. */
    const expectSettled = async (file) => {
      const before = await get(`-f ${file}`);
      expect((await run(`apply -f ${file}`)).stdout).toMatch(/^\S+ unchanged\n$/);
      expect((await run(`diff -f ${file}`)).stdout).toBe("");
      expect(await get(`-f ${file}`)).toEqual(before);
    };
    return { ...workspace, run, other, get, expectSettled };
  }

  test.each([
    [
      "port-add-udp",
      /^\+.*protocol: UDP/m,
      ({ spec }) => ports(spec.ports),
      ["514/TCP", "514/UDP"],
    ],
    [
      "port-remove-udp",
      /^-.*protocol: UDP/m,
      (object) => ports(container(object).ports),
      ["514/TCP"],
    ],
    ["env-dedupe", /^-.*value: east/m, env, ["TIER=gold", "ZONE=west"]],
    ["env-duplicate-edit", /^\+.*value: south/m, env, ["ZONE=north", "TIER=tin", "ZONE=south"]],
    ["secret-stringdata", /^- {2}retired: '\*\*\*'/m, ({ data }) => data, { current: "YWFh" }],
    ["cr-null", /^\+ {2}ceiling: null/m, ({ spec }) => spec, { ceiling: null }],
    [
      "recreate-strategy",
      /^\+.*type: Recreate/m,
      ({ spec }) => spec.strategy,
      { type: "Recreate" },
    ],
  ])("%s", async (name, shown, pick, stored) => {
    const { run, get, expectSettled } = await open(name);
    await run("apply -f 1.yaml");
    const { stdout } = await run("diff -f 2.yaml", 1);
    expect(stdout).toMatch(shown);
    expect(stdout).not.toMatch(/aaa|bbb|YWFh|YmJi/);
    expect((await run("apply -f 2.yaml")).stdout).toMatch(/ configured\n$/);
    expect(pick(await get("-f 2.yaml"))).toEqual(stored);
    await expectSettled("2.yaml");
  });

  test.each(["null-limit", "quantity-configured", "empty-list"])("%s", async (name) => {
    const { run, expectSettled } = await open(name);
    await run("apply -f 1.yaml");
    await expectSettled("2.yaml");
    expect((await run("apply -f 2.yaml -v=6")).stderr).not.toMatch(/PATCH|PUT|POST/);
  });

  test("any other value that the server only normalises", async () => {
    const { run, other, get, expectSettled } = await open({
      "a.yaml": deployment("a", "a:1", 'stdin: false, workingDir: "", env: [{name: A, value: ""}]'),
    });
    await run("apply -f a.yaml");
    await expectSettled("a.yaml");
    await other("set env deployment/a A=drifted");
    expect((await run("apply -f a.yaml")).stdout).toBe("deployment.apps/a configured\n");
    expect(container(await get("deployment/a")).env).toEqual([{ name: "A" }]);
  });

  test("a duplicate is named in a warning", async () => {
    const { run } = await open("env-duplicate-edit");
    await run("apply -f 1.yaml");
    expect((await run("apply -f 2.yaml")).stderr).toMatch(
      /Warning: 2.yaml:15:\d+: .*env\[2\]: duplicate name "ZONE"/,
    );
  });

  test("a mended list keeps other writers' entries and what the server allocated", async () => {
    const nodePorts = (list) => service("dns", list).replace("spec: {", "spec: {type: NodePort, ");
    const { run, other, get } = await open({
      "1.yaml": nodePorts("{name: tcp, port: 53}, {name: udp, port: 53, protocol: UDP}"),
      "2.yaml": nodePorts("{name: udp, port: 53, protocol: UDP, targetPort: 5353}"),
    });
    await run("apply -f 1.yaml");
    await other(
      `patch service dns --type=json -p '[{"op":"add","path":"/spec/ports/0","value":{"name":"sctp","port":53,"protocol":"SCTP"}}]'`,
    );
    const [sctp, , udp] = (await get("service/dns")).spec.ports;
    await run("apply -f 2.yaml");
    expect((await get("service/dns")).spec.ports).toEqual([sctp, { ...udp, targetPort: 5353 }]);
  });

  test("a key that another writer put in a Secret outlives our stringData", async () => {
    const head = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\n";
    const { run, other, get } = await open({
      "1.yaml": `${head}stringData: {ours: a}\n`,
      "2.yaml": head,
    });
    await run("apply -f 1.yaml");
    await other(`patch secret s -p '{"stringData":{"theirs":"b"}}'`);
    await run("apply -f 2.yaml");
    expect((await get("secret/s")).data).toEqual({ theirs: "Yg==" });
  });

  test("a new port does not take over another writer's port of that number", async () => {
    const { run, other, get, expectSettled } = await open({
      "1.yaml": service("a"),
      "2.yaml": service("a", "{name: http, port: 80}, {name: tcp, port: 53}"),
    });
    await run("apply -f 1.yaml");
    await other(
      `patch service a -p '{"spec":{"ports":[{"name":"udp","port":53,"protocol":"UDP"}]}}'`,
    );
    await run("apply -f 2.yaml");
    expect(ports((await get("service/a")).spec.ports).sort()).toEqual([
      "53/TCP",
      "53/UDP",
      "80/TCP",
    ]);
    await expectSettled("2.yaml");
  });

  test("an entry whose merge key is blank", async () => {
    const pulling = (name) =>
      `${deployment("a", "a:1")}      imagePullSecrets: [{name: "${name}"}]\n`;
    const { run, get, expectSettled } = await open({
      "1.yaml": pulling(""),
      "2.yaml": pulling("x"),
    });
    await run("apply -f 1.yaml");
    await expectSettled("1.yaml");
    await run("apply -f 2.yaml");
    expect((await get("-f 2.yaml")).spec.template.spec.imagePullSecrets).toEqual([{ name: "x" }]);
  });

  test("diff shows a quantity that is equal but would be stored otherwise", async () => {
    const limited = (memory) => deployment("a", "a:1", `resources: {limits: {memory: ${memory}}}`);
    const { run } = await open({ "1.yaml": limited("1Gi"), "2.yaml": limited("1073741824") });
    await run("apply -f 1.yaml");
    expect((await run("diff -f 2.yaml", 1)).stdout).toMatch(/^\+ +memory: "1073741824"/m);
  });

  test("int64", async () => {
    const { run, other, expectSettled } = await open("int64");
    await run("apply -f 1.yaml");
    expect((await run("diff -f 2.yaml", 1)).stdout).toContain("+  seed: 9007199254740993");
    await run("apply -f 2.yaml");
    expect((await other("get -f 2.yaml -o yaml")).stdout).toContain("  seed: 9007199254740993");
    await expectSettled("2.yaml");
  });

  test("a nullable null is kept on creation too", async () => {
    const { run, get } = await open("cr-null");
    await run("apply -f 2.yaml");
    expect((await get("-f 2.yaml")).spec).toEqual({ ceiling: null });
  });

  test("nullable nulls in lists and in new maps", async () => {
    const limit = "{type: object, properties: {max: {type: integer, nullable: true, default: 5}}}";
    const knob = (spec) => custom("Knob", "v1", spec);
    const { run, get, expectSettled } = await open({
      "setup.yaml": definition(
        "Knob",
        `properties: {list: {type: array, items: ${limit}}, map: ${limit}}`,
      ),
      "1.yaml": knob("{list: [{max: 1}]}"),
      "2.yaml": knob("{list: [{max: null}, {}], map: {max: null}}"),
    });
    await run("apply -f 1.yaml");
    await run("apply -f 2.yaml");
    expect((await get("-f 2.yaml")).spec).toEqual({
      list: [{ max: null }, { max: 5 }],
      map: { max: null },
    });
    await expectSettled("2.yaml");
  });

  test("--force replaces a big immutable object", async () => {
    const frozen = (end) =>
      `${configMap("a", { table: "x".repeat(280_000) + end })}immutable: true\n`;
    const { run, get, expectSettled } = await open({
      "1.yaml": frozen("1"),
      "2.yaml": frozen("2"),
    });
    await run("apply -f 1.yaml");
    await run("apply -f 2.yaml --force");
    expect((await get("configmap/a")).data.table.at(-1)).toBe("2");
    await expectSettled("2.yaml");
  });

  test("an object that only its escapes make too big is known as such later", async () => {
    const { run, get } = await open({
      "1.yaml": configMap("a", { page: "<".repeat(50_000) }),
      "2.yaml": configMap("a", { other: "x" }),
    });
    await run("apply -f 1.yaml");
    await run("apply -f 2.yaml");
    expect((await get("configmap/a")).data).toEqual({ other: "x" });
  });

  test("prune takes a big object of ours, and no smaller one applied server-side", async () => {
    const sized = (name, size) => configMap(name, { a: "x".repeat(size) }, "labels: {set: $NS}");
    const { run, other } = await open({
      "big.yaml": sized("big", 280_000),
      "theirs.yaml": sized("theirs", 100_000),
      "kept.yaml": sized("kept", 1),
    });
    await run("apply -f big.yaml");
    await other("apply -f theirs.yaml --server-side");
    expect((await run("apply -f kept.yaml --prune -l set=$NS")).stdout).toBe(
      "configmap/kept created\nconfigmap/big pruned\n",
    );
    expect((await run("apply -f kept.yaml --prune -l ' ' --dry-run=client", 1)).stderr).toContain(
      "--all",
    );
  });

  test("prune spares the Namespace and the CRD of applied objects, until they have none", async () => {
    const dial = custom("Dial", "v1", "{}").replace("name: a", "name: a, namespace: $NS");
    const namespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: $NS}\n";
    const { run, get } = await open({
      "1.yaml": documents(namespace, definition("Dial", ""), dial),
      "2.yaml": dial,
      "3.yaml": configMap("a", {}),
    });
    const prune = (file) => run(`apply -f ${file} -n $NS --prune --applyset=set`);
    await prune("1.yaml");
    const { stdout, stderr } = await prune("2.yaml");
    expect(stdout).toBe("dial.cases.example.com/a unchanged\n");
    expect(stderr.match(/is not pruned/g)).toHaveLength(2);
    expect((await prune("3.yaml")).stdout).toContain("/dials.cases.example.com pruned");
    expect((await get("namespace/$NS")).status.phase).toBe("Active");
  });

  test("an ApplySet creates the Namespace of its own parent", async () => {
    const namespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: $NS-new}\n";
    const { run } = await open({
      "1.yaml": documents(namespace, configMap("a", {}), service("bad", "{port: 70000}")),
      "2.yaml": namespace,
    });
    await run("apply -f 1.yaml -n $NS-new --prune --applyset=set", 1);
    const { stdout } = await run("apply -f 2.yaml -n $NS-new --prune --applyset=set");
    expect(stdout).toMatch(/ unchanged\nconfigmap\/a pruned\n$/);
  });

  test("a dry run does not prune an object that moves to a version not yet served", async () => {
    const { run } = await open({
      "1.yaml": documents(definition("Lever", ""), custom("Lever", "v1", "{}")),
      "2.yaml": documents(definition("Lever", "", ["v1", "v2"]), custom("Lever", "v2", "{}")),
    });
    await run("apply -f 1.yaml -n $NS --prune --applyset=set");
    for (const side of ["client", "server"]) {
      const { stdout } = await run(
        `apply -f 2.yaml -n $NS --prune --applyset=set --dry-run=${side}`,
      );
      expect(stdout).not.toContain("pruned");
    }
  });

  test("an object too big for the annotation goes server-side, and comes back", async () => {
    const table = "0123456789".repeat(28_000);
    const { run, get, expectSettled } = await open({
      "small.yaml": configMap("a", { table: "small", old: "x" }),
      "big.yaml": configMap("a", { table, extra: "x" }),
      "bigger.yaml": configMap("a", { table: `${table}!` }),
      "tiny.yaml": configMap("a", { tiny: "x" }),
    });
    await run("apply -f small.yaml");
    for (const [file, keys] of [
      ["big.yaml", ["extra", "table"]],
      ["bigger.yaml", ["table"]],
      ["small.yaml", ["old", "table"]],
    ]) {
      await run(`diff -f ${file}`, 1);
      const { stdout, stderr } = await run(`apply -f ${file}`);
      expect(stdout).toBe("configmap/a configured\n");
      expect(stderr).toMatch(/too big for the last-applied annotation.*server-side/);
      expect(Object.keys((await get("configmap/a")).data)).toEqual(keys);
      if (file !== "small.yaml") await expectSettled(file);
    }
    expect((await run("apply -f tiny.yaml")).stderr).toBe("");
    expect((await get("configmap/a")).data).toEqual({ tiny: "x" });
  });

  /** Runs the command that an error advises, as a user would paste it. */
  async function follow(run, stderr) {
    await run(/^ {2}kubets (patch .*)$/m.exec(stderr)[1]);
  }

  test("recreate-strategy, server-side, says how to mend it", async () => {
    const { run, get } = await open("recreate-strategy");
    await run("apply -f 1.yaml --server-side");
    const { stderr } = await run("apply -f 2.yaml --server-side", 1);
    expect(stderr).toContain("spec.strategy.rollingUpdate is not in the manifest");
    await follow(run, stderr);
    await run("apply -f 2.yaml --server-side");
    expect((await get("-f 2.yaml")).spec.strategy).toEqual({ type: "Recreate" });
  });

  test("union-switch names the member left over, its owner and the cure", async () => {
    const { run, other, get } = await open("union-switch");
    await other("create -f 1.yaml");
    const { stderr } = await run("apply -f 2.yaml", 1);
    expect(stderr).toContain(
      'spec.a is not in the manifest, but stays in the object: its owner is "kubectl-create"',
    );
    await follow(run, stderr);
    await run("apply -f 2.yaml");
    expect((await get("-f 2.yaml")).spec).toEqual({ txt: { text: "hello" } });
  });

  test.each([
    [
      "value",
      "env: [{name: A, value: x}]",
      "env: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]",
    ],
    ["httpGet", "livenessProbe: {httpGet: {port: 80}}", "livenessProbe: {tcpSocket: {port: 80}}"],
    ["tcpSocket", "livenessProbe: {tcpSocket: {port: 80}}", "livenessProbe: {httpGet: {port: 80}}"],
  ])("a union in a list: %s is named as left over", async (member, before, after) => {
    const { run, other } = await open({
      "1.yaml": deployment("a", "a:1", before),
      "2.yaml": deployment("a", "a:1", after),
    });
    await other("create -f 1.yaml");
    const { stderr } = await run("apply -f 2.yaml", 1);
    expect(stderr.match(/\w+ is not in the manifest.*/g)).toEqual([
      `${member} is not in the manifest, but stays in the object: its owner is "kubectl-create".`,
    ]);
    await follow(run, stderr);
    await run("apply -f 2.yaml");
  });

  test("a fault in a map is not blamed on the entries of other writers", async () => {
    const labelled = (labels) =>
      `{apiVersion: v1, kind: ConfigMap, metadata: {name: a, labels: ${labels}}}`;
    const { run, other } = await open({
      "1.yaml": labelled("{theirs: x}"),
      "2.yaml": labelled("{mine: not a label}"),
    });
    await other("create -f 1.yaml");
    const { stderr } = await run("apply -f 2.yaml", 1);
    expect(stderr).toContain('metadata.labels: Invalid value: "not a label"');
    expect(stderr).not.toContain("theirs");
  });

  test("a union that a schema's oneOf makes", async () => {
    const union =
      "properties: {a: {type: string}, b: {type: string}}, oneOf: [{required: [a]}, {required: [b]}]";
    const { run, other, get } = await open({
      "setup.yaml": definition("Fork", union),
      "1.yaml": custom("Fork", "v1", "{a: x}"),
      "2.yaml": custom("Fork", "v1", "{b: x}"),
    });
    await other("create -f 1.yaml");
    await follow(run, (await run("apply -f 2.yaml", 1)).stderr);
    await run("apply -f 2.yaml");
    expect((await get("-f 2.yaml")).spec).toEqual({ b: "x" });
  });

  test("crd-with-cr: diff, dry run and apply work on an empty cluster, in any order", async () => {
    const { run, get, folder } = await open("crd-with-cr");
    const [crd, badge] = readFileSync(join(folder, "1.yaml"), "utf8").split("---\n");
    const placed = badge.replace("name: ledger", "name: ledger, namespace: badges");
    const namespace = "apiVersion: v1\nkind: Namespace\nmetadata: {name: badges}\n";
    writeFileSync(join(folder, "reversed.yaml"), documents(placed, crd, namespace));
    writeFileSync(join(folder, "typo.yaml"), documents(crd, badge.replace("colour", "color")));

    expect((await run("diff -f 1.yaml", 1)).stdout).toContain("+  colour: teal");
    expect((await run("apply -f typo.yaml --dry-run=server", 1)).stderr).toContain(
      'unknown field "spec.color"',
    );
    for (const flags of [
      "--dry-run=client",
      "--dry-run=server",
      "--dry-run=server --server-side",
    ]) {
      expect(
        (await run(`apply -f reversed.yaml ${flags}`)).stdout.match(/dry run\)$/gm),
      ).toHaveLength(3);
    }
    expect((await run("apply -f reversed.yaml")).stdout).toBe(
      "badge.cases.example.com/ledger created\n" +
        "customresourcedefinition.apiextensions.k8s.io/badges.cases.example.com created\n" +
        "namespace/badges created\n",
    );
    expect((await get("badge/ledger -n badges")).spec).toEqual({ colour: "teal" });
  });

  test("diff-new-namespace", async () => {
    const { run, other } = await open("diff-new-namespace");
    const { stdout } = await run("diff -f 1.yaml", 1);
    expect(stdout.match(/^\+kind: .*/gm)).toEqual(["+kind: ConfigMap", "+kind: Namespace"]);
    await other("get namespace not-yet", 1);
  });

  test("yaml-bool", async () => {
    const { run, get } = await open("yaml-bool");
    const { stderr } = await run("apply -f 1.yaml");
    expect(stderr.match(/^Warning: 1.yaml:\d+/gm).map((line) => line.at(-1))).toEqual([
      "5",
      "7",
      "8",
    ]);
    expect((await get("-f 1.yaml")).data).toEqual({ true: "push", x: "3", false: "4", 8: "ten" });
    expect((await run("apply -f 2.yaml", 1)).stderr).toMatch(/^Warning: 2.yaml:5/m);
  });

  test("yaml-octal", async () => {
    const { run, get } = await open("yaml-octal");
    expect((await run("apply -f 1.yaml")).stderr).toBe("");
    expect((await run("apply -f 2.yaml")).stderr).toMatch(/^Warning: 2.yaml:13/);
    expect((await get("-f 2.yaml")).spec.template.spec.volumes[0].secret.defaultMode).toBe(89);
  });

  test("--overwrite=false lets our own changes through", async () => {
    const { run, get } = await open({
      "1.yaml": configMap("a", { k: "1" }),
      "2.yaml": configMap("a", { k: "2" }),
    });
    await run("apply -f 1.yaml");
    await run("apply -f 2.yaml --overwrite=false");
    expect((await get("configmap/a")).data).toEqual({ k: "2" });
  });

  test("--force keeps the object when the manifest is invalid by itself", async () => {
    const { run, get } = await open({
      "1.yaml": service("a"),
      "2.yaml": service("a", "{port: 70000}"),
    });
    await run("apply -f 1.yaml");
    const before = await get("service/a");
    expect((await run("apply -f 2.yaml --force", 1)).stderr).toMatch(
      /2.yaml:4:\d+: .*must be between 1 and 65535/,
    );
    expect(await get("service/a")).toEqual(before);
  });

  test("no error shows a Secret's values", async () => {
    const head = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\n";
    const { run } = await open({
      "1.yaml": `${head}stringData: {stored: hunter2hunter2}\n`,
      "typo.yaml": `${head}stringData: {stored: hunter2hunter2, added: swordfish}\ntypo: 1\n`,
      "number.yaml": `${head}stringData: {stored: hunter2hunter2, pin: 48151623}\n`,
      "base64.yaml": `${head}data: {added: "swordfish!"}\n`,
    });
    await run("apply -f 1.yaml");
    for (const line of ["apply -f", "apply --server-side -f", "diff -f"]) {
      for (const file of ["typo.yaml", "number.yaml", "base64.yaml"]) {
        const { stdout, stderr } = await run(`${line} ${file}`, line.startsWith("diff") ? 2 : 1);
        expect(stdout + stderr).not.toMatch(/hunter2|aHVudGVy|swordfish|c3dvcmRm|48151623/);
      }
    }
  });
});
