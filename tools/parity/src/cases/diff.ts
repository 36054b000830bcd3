import type { ParityCase, Step } from "../harness/parity-case.js";
import { configMap, deployment, documents } from "../harness/sample-manifests.js";

/** kubectl's headers name temporary folders and the time. */
function normalize(stdout: string): string {
  return stdout
    .replace(/\S*\b(LIVE|MERGED)(-\d+)?\//g, "$1/")
    .replace(/^((?:---|\+\+\+) \S+)\t.*/gm, "$1");
}

const differs = (line: string, more: Partial<Step> = {}): Step => ({
  line,
  exit: 1,
  normalize,
  ...more,
});

const secret = (data: string): string =>
  `apiVersion: v1\nkind: Secret\nmetadata: {name: s}\ndata: {${data}}\n`;

const files = {
  "1.yaml": documents(
    deployment("web", "web:1"),
    configMap("web", { a: "1", b: "2" }, "labels: {set: d}"),
  ),
  "2.yaml": documents(deployment("web", "web:2"), configMap("web", { a: "3" }, "labels: {set: d}")),
  "new.yaml": configMap("new", { k: "v" }, "labels: {set: d}"),
};

export const cases: ParityCase[] = [
  {
    name: "shows creations, changes and nothing",
    files,
    steps: [
      differs("diff -f 1.yaml"),
      { line: "apply -f 1.yaml", kubectl: true },
      "diff -f 1.yaml",
      differs("diff -f 2.yaml"),
      differs("diff -f 2.yaml -l set=d --concurrency=2"),
      differs("diff -f new.yaml --show-managed-fields"),
      differs("diff -f new.yaml --prune -l set=d --show-managed-fields"),
    ],
  },
  {
    name: "server-side",
    files,
    setup: ["apply -f 1.yaml --server-side --field-manager=ci"],
    steps: [
      "diff -f 1.yaml --server-side --field-manager=ci",
      differs("diff -f 2.yaml --server-side --field-manager=ci"),
      { line: "diff -f 2.yaml --server-side", exit: 2, stderr: "conflict" },
      differs("diff -f 2.yaml --server-side --force-conflicts"),
    ],
  },
  {
    name: "masks Secrets",
    files: {
      "1.yaml": secret("same: YQ==, changed: Yg=="),
      "2.yaml": secret("same: YQ==, changed: Yw==, added: ZA=="),
    },
    setup: ["create -f 1.yaml"],
    steps: [differs("diff -f 2.yaml")],
  },
  {
    name: "runs an external program",
    files,
    setup: ["apply -f 1.yaml"],
    steps: [
      differs("diff -f 2.yaml", { env: { KUBECTL_EXTERNAL_DIFF: "diff -q" } }),
      { line: "diff -f 2.yaml", env: { KUBECTL_EXTERNAL_DIFF: "true" } },
      { line: "diff -f 2.yaml", env: { KUBECTL_EXTERNAL_DIFF: "no-such-program" }, exit: 2 },
    ],
  },
  {
    name: "errors exit with 2",
    files: { "bad.yaml": configMap("BAD", {}) },
    steps: [
      { line: "diff -f bad.yaml", exit: 2, stderr: "is invalid" },
      { line: "diff -f missing.yaml", exit: 2 },
      { line: "diff", exit: 2 },
      { line: "diff --wrong", exit: 2, stderr: "unknown flag: --wrong" },
    ],
  },
];
