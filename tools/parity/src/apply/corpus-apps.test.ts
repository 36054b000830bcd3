import { readFileSync } from "node:fs";
import { join } from "node:path";
import { builtInResources } from "@kubets/api/internal";
import { unwrap } from "@kubets/apimachinery";
import { createBuilder } from "@kubets/cli-runtime";
import { corpus, hasControlPlane, startControlPlane } from "@kubets/control-plane";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { storedObjects } from "../harness/stored-objects.js";
import { kubectl, kubets } from "../harness/tools.js";

const reference = (args, options) => kubectl([...args, "--openapi-patch=false"], options);

// The tool of each side in each of the three steps.
const sides = [
  [reference, reference, reference],
  [kubets, kubets, kubets],
  [reference, kubets, reference],
];

function recordedRuns() {
  const [header, ...rows] = readFileSync(join(corpus, "apps/kubectl.tsv"), "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split("\t"));
  return rows
    .map((row) => Object.fromEntries(header.map((name, index) => [name, row[index] ?? ""])))
    .filter(({ mode, errors }) => mode === "client" && !errors.includes("annotations too long"));
}

async function pathsOf(folder, namespace) {
  const manifests = createBuilder()
    .filenameParam({ files: [join(corpus, folder)] })
    .flatten();
  return unwrap(await manifests.doLocal().infos()).map(({ object, name, namespace: own }) => {
    const [version, group = ""] = object.apiVersion.split("/").reverse();
    const { resource, namespaced } = builtInResources.find(
      (each) => each.group === group && each.kind === object.kind,
    ) ?? {
      resource: object.kind.toLowerCase().replace(/s?$/, (s) => (s ? "ses" : "s")),
      namespaced: true,
    };
    const scope = namespaced ? `/namespaces/${own || namespace}` : "";
    const path = `/${group ? `apis/${group}` : "api"}/${version}${scope}/${resource}/${name}`;
    return { path, id: `${object.kind.toLowerCase()}${group && `.${group}`}/${name}` };
  });
}

describe.skipIf(!hasControlPlane || !corpus)("public applications", () => {
  const runs = corpus ? recordedRuns() : [];
  let servers = [];

  beforeAll(async () => {
    servers = await Promise.all(sides.map(() => startControlPlane()));
  });
  afterAll(() => Promise.all(servers.map((server) => server.stop())));

  test.each([...new Set(runs.map(({ app }) => app))])(
    "%s: old, new and new again leave what kubectl leaves",
    async (app) => {
      // kubectl writes these for nothing, which can raise their generation.
      const rewritten = new Set();
      for (const [index, run] of runs.filter((each) => each.app === app).entries()) {
        const args = run.command.split(" ").slice(1);
        const objects = await pathsOf(args.at(-1), run.namespace_first || "default");
        const [expected, ...candidates] = await Promise.all(
          servers.map(async (server, side) => {
            const options = { cwd: corpus, env: server.env };
            if (run.namespace_first && index === 0)
              await kubectl(["create", "ns", run.namespace_first], options);
            if (run.run_before && run.step !== "new-again") {
              const before = await kubets(run.run_before.split(" ").slice(1), options);
              expect(before.exitCode, before.stderr).toBe(0);
              await kubectl(["wait", "--for=condition=Established", "crd", "--all"], options);
            }
            const result = await sides[side][index](args, options);
            const stored = await Promise.all(
              objects.map(({ path }) => storedObjects(server, path)),
            );
            return {
              ...result,
              stored: stored.map(([object]) => object),
              tool: sides[side][index],
            };
          }),
        );
        expect(expected.exitCode, expected.stderr).toBe(Number(run.exit));
        expect(expected.stored).not.toContain(undefined);

        for (const { exitCode, stdout, stderr, stored, tool } of candidates) {
          expect(exitCode, stderr).toBe(expected.exitCode);
          const lines = expected.stdout.split("\n");
          const repeats = runs
            .find((each) => each.app === app && each.step === "new-again")
            .configured_on_repeat.split(" ");
          const mended = stdout.split("\n").map((line, number) => {
            const [id, action] = line.split(" ");
            if (line === lines[number] || action !== "unchanged" || !repeats.includes(id))
              return line;
            rewritten.add(id);
            return `${id} configured`;
          });
          expect(mended).toEqual(lines);
          if (run.step === "new-again" && tool === kubets)
            expect(stdout).not.toContain("configured");
          for (const [number, { id }] of objects.entries()) {
            const comparable = (object) =>
              rewritten.has(id)
                ? { ...object, metadata: { ...object.metadata, generation: 0 } }
                : object;
            expect(comparable(stored[number]), `${run.step}: ${id}`).toEqual(
              comparable(expected.stored[number]),
            );
          }
        }
      }
    },
    600_000,
  );

  test("kube-prometheus-setup, too big for kubectl apply, goes in as it does server-side", async () => {
    const fresh = await startControlPlane();
    try {
      const run = (release) =>
        kubets(["apply", "-f", `apps/kube-prometheus-setup/${release}`], {
          cwd: corpus,
          env: fresh.env,
        });
      const results = [await run("old"), await run("new"), await run("new")];
      expect(
        results.map(({ exitCode }) => exitCode),
        results.map(({ stderr }) => stderr).join(""),
      ).toEqual([0, 0, 0]);
      expect(results.map(({ stderr }) => stderr.match(/applied server-side/g).length)).toEqual([
        2, 6, 6,
      ]);
      expect(results[2].stdout.match(/ unchanged$/gm)).toHaveLength(11);

      const folder = "apps/kube-prometheus-setup/new";
      const applied = await kubectl(["apply", "--server-side", "-f", folder], {
        cwd: corpus,
        env: servers[0].env,
      });
      expect(applied.exitCode).toBe(0);
      for (const { path } of await pathsOf(folder, "")) {
        const [[ours], [theirs]] = await Promise.all(
          [fresh, servers[0]].map((server) => storedObjects(server, path)),
        );
        expect(ours.spec, path).toEqual(theirs.spec);
      }
    } finally {
      await fresh.stop();
    }
  }, 600_000);
});
