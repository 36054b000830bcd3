import type { ParityCase } from "../harness/parity-case.js";
import { configMap, deployment, documents, service } from "../harness/sample-manifests.js";

const app = (revision: number): string =>
  documents(
    configMap("web", { revision: `r${revision}`, [`only-${revision}`]: "<&>" }),
    deployment("web", `web:${revision}`, `env: [{name: FEATURE_${revision}, value: x}]`),
    service("web"),
  );

const files = { "1.yaml": app(1), "2.yaml": app(2) };

const job = (image: string): string => `apiVersion: batch/v1
kind: Job
metadata: {name: once}
spec:
  manualSelector: true
  selector: {matchLabels: {job: once}}
  template:
    metadata: {labels: {job: once}}
    spec: {restartPolicy: Never, containers: [{name: main, image: "${image}"}]}
`;

const labelled = (...names: string[]): string =>
  documents(...names.map((name) => configMap(name, { k: "v" }, "labels: {set: shop}")));

export const cases: ParityCase[] = [
  {
    name: "creates, changes and leaves alone",
    files,
    steps: ["apply -f 1.yaml", "apply -f 2.yaml", "apply -f 2.yaml --openapi-patch=false"],
  },
  {
    name: "takes turns with kubectl",
    files,
    steps: [
      "apply -f 1.yaml",
      { line: "apply -f 1.yaml --openapi-patch=false", kubectl: true },
      { line: "apply -f 2.yaml --openapi-patch=false", kubectl: true },
      "apply -f 2.yaml",
      "apply -f 1.yaml",
    ],
  },
  {
    name: "keeps what others added and undoes what they changed",
    files,
    setup: [
      "apply -f 1.yaml",
      "set env deployment/web OTHER=1 FEATURE_1=changed",
      "label configmap web team=a",
      "scale deployment web --replicas=4",
    ],
    steps: ["apply -f 1.yaml", "apply -f 2.yaml"],
  },
  {
    name: "adopts an object that was created",
    files,
    setup: ["create -f 1.yaml"],
    steps: [
      {
        line: "apply -f 2.yaml",
        stderr: "configmaps/web is missing the kubectl.kubernetes.io/last",
      },
    ],
  },
  {
    name: "--overwrite=false refuses to undo a change",
    files: { "a.yaml": configMap("a", { k: "mine" }) },
    setup: ["apply -f a.yaml", `patch configmap a -p '{"data":{"k":"theirs"}}'`],
    steps: [
      { line: "apply -f a.yaml --overwrite=false", exit: 1, stderr: "conflicts with changes" },
    ],
  },
  {
    name: "prints in each format",
    files: { ...files, "one.yaml": configMap("one", { k: "v" }) },
    steps: [
      "apply -f 1.yaml -oyaml",
      "apply -f 2.yaml -o json --show-managed-fields",
      "apply -f 2.yaml -o=name",
      "apply -f one.yaml -o yaml",
      "apply -f 2.yaml -o jsonpath={.items[*].kind}",
      "apply -f one.yaml --template={{.data.k}}",
      { line: "apply -f one.yaml -o wrong", exit: 1 },
    ],
  },
  {
    name: "dry runs",
    files,
    steps: [
      "apply --dry-run -f 1.yaml",
      "apply -f 1.yaml --dry-run=client -o yaml",
      "apply -f 1.yaml --dry_run=server",
      "apply -f 1.yaml --dry-run=none",
      "apply -f 2.yaml --dry-run=client",
      "apply -f 2.yaml --dry-run=server",
      { line: "apply -f 2.yaml --dry-run=maybe", exit: 1 },
    ],
  },
  {
    name: "reads folders, globs, lists, JSON and stdin",
    files: {
      "d/b.yaml": configMap("b", {}),
      "d/a.yml": configMap("a", {}),
      "d/c.json": '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"c"}}',
      "d/notes.txt": "not a manifest",
      "d/b/deep.yaml": configMap("deep", {}),
      "list.txt": "apiVersion: v1\nkind: ConfigMapList\nitems: [{metadata: {name: item}}]\n",
      "empty/notes.txt": "",
      "blank.yaml": "# nothing\n---\n",
    },
    steps: [
      "apply -f d",
      "apply -Rf d/",
      "apply -f d/*.y*ml,d/c.json",
      "apply -f list.txt --validate=false",
      { line: "apply -f -", stdin: configMap("piped", {}) },
      {
        line: "apply -f d -f missing.yaml",
        exit: 1,
        stderr: 'the path "missing.yaml" does not exist',
      },
      {
        line: "apply -f empty",
        exit: 1,
        stderr: "recognized file extensions are [.json .yaml .yml]",
      },
      { line: "apply -f blank.yaml", exit: 1, stderr: "no objects passed to apply" },
      { line: "apply", exit: 1, stderr: "must specify one of -f and -k" },
      { line: "apply extra -f d", exit: 1, stderr: "Unexpected args: [extra]" },
    ],
  },
  {
    name: "builds a kustomization",
    files: {
      "k/kustomization.yaml": "resources: [a.yaml]\nnamePrefix: my-\n",
      "k/a.yaml": configMap("a", {}),
    },
    steps: [
      "apply -k k",
      { line: "apply -k k -f k/a.yaml", exit: 1, stderr: "only one of -f or -k" },
      { line: "apply -k missing", exit: 1 },
    ],
  },
  {
    name: "namespaces and selectors",
    files: {
      "a.yaml": documents(
        configMap("here", {}, "namespace: $NS, labels: {pick: me}"),
        configMap("plain", {}),
        "apiVersion: rbac.authorization.k8s.io/v1\nkind: ClusterRole\nmetadata: {name: $NS, namespace: ignored}\n",
      ),
      "elsewhere.yaml": configMap("a", {}, "namespace: nowhere"),
    },
    steps: [
      "apply -f a.yaml -l pick=me",
      "-n$NS apply -f a.yaml --field-manager=deployer",
      {
        line: "apply -f elsewhere.yaml -n $NS",
        exit: 1,
        stderr: "You must pass '--namespace=nowhere'",
      },
      { line: "apply -f elsewhere.yaml", exit: 1, stderr: 'namespaces "nowhere" not found' },
      { line: "apply -f a.yaml -l pick=none", exit: 1, stderr: "no objects passed to apply" },
    ],
    stored: ["/apis/rbac.authorization.k8s.io/v1/clusterroles/$NS"],
  },
  {
    name: "one bad object stops no other",
    files: {
      "a.yaml": documents(
        configMap("first", {}),
        configMap("Bad_Name", {}),
        "apiVersion: none.test/v1\nkind: Nothing\nmetadata: {name: a}\n",
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {generateName: a-}\n",
        configMap("last", {}),
      ),
    },
    steps: [
      {
        line: "apply -f a.yaml",
        exit: 1,
        stderr: 'no matches for kind "Nothing" in version "none.test/v1"',
      },
      { line: "apply -f a.yaml", exit: 1, stderr: "cannot use generate name with apply" },
    ],
  },
  {
    name: "unknown fields",
    files: { "a.yaml": `${configMap("a", {})}typo: 1\n` },
    steps: [
      { line: "apply -f a.yaml", exit: 1, stderr: 'unknown field "typo"' },
      {
        line: "apply -f a.yaml --validate=warn --warnings-as-errors",
        exit: 1,
        stderr: "1 warning received",
      },
    ],
  },
  {
    name: "nulls",
    files: {
      "1.yaml":
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a, annotations: {x: null}}\ndata: {a: b, c: null}\n",
      "2.yaml": "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: a}\ndata: {a: null, c: d}\n",
    },
    steps: ["apply -f 1.yaml -o yaml", "apply -f 2.yaml -o yaml"],
  },
  {
    name: "--force replaces what cannot be patched",
    files: { "1.yaml": job("a:1"), "2.yaml": job("a:2") },
    steps: [
      "apply -f 1.yaml",
      { line: "apply -f 2.yaml", exit: 1, stderr: "field is immutable" },
      "apply -f 2.yaml --force --grace-period=0 --timeout=30s --cascade=background --wait",
      {
        line: "apply -f 1.yaml --force --dry-run=server",
        exit: 1,
        stderr: "cannot be used with --force",
      },
    ],
  },
  {
    name: "server-side",
    files,
    steps: [
      "apply -f 1.yaml --server-side",
      "apply -f 2.yaml --server-side --dry-run=server",
      {
        line: "apply -f 2.yaml --server-side --field-manager=other",
        exit: 1,
        stderr: "Apply failed with 1 conflict",
      },
      "apply -f 2.yaml --server-side --field-manager=other --force-conflicts",
      {
        line: "apply -f 2.yaml --force-conflicts",
        exit: 1,
        stderr: "only works with --server-side",
      },
      {
        line: "apply -f 2.yaml --server-side --dry-run=client",
        exit: 1,
        stderr: "doesn't work with --server-side",
      },
    ],
  },
  {
    name: "moves ownership to server-side and back",
    files,
    steps: [
      "apply -f 1.yaml",
      "apply -f 2.yaml --server-side",
      "apply -f 1.yaml --server-side",
      "apply -f 2.yaml",
    ],
  },
  {
    name: "moves ownership to a named manager",
    files,
    steps: [
      "apply -f 1.yaml",
      "apply -f 2.yaml --server-side --field-manager=ci --force-conflicts",
    ],
  },
  {
    name: "applies a subresource",
    files: {
      ...files,
      "status.yaml":
        "apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: web}\nstatus: {replicas: 3}\n",
    },
    setup: ["apply -f 1.yaml --server-side"],
    steps: [
      "apply -f status.yaml --server-side --subresource=status",
      {
        line: "apply -f status.yaml --subresource=status",
        exit: 1,
        stderr: "can only be specified for --server-side",
      },
    ],
  },
  {
    name: "prunes by selector",
    files: {
      "1.yaml": labelled("a", "b", "c"),
      "2.yaml": labelled("a"),
      "bad.yaml": labelled("a", "BAD"),
    },
    setup: ["create configmap by-hand", "label configmap by-hand set=shop"],
    steps: [
      "apply -f 1.yaml --prune -l set=shop",
      { line: "apply -f bad.yaml --prune -l set=shop", exit: 1 },
      "apply -f 2.yaml --prune -l set=shop --dry-run=client",
      "apply -f 2.yaml --prune -l set=shop --dry-run=server",
      "apply -f 2.yaml --prune -l set=shop --prune-allowlist=core/v1/Secret",
      "apply -f 2.yaml --prune --all --prune-allowlist=core/v1/ConfigMap",
      { line: "apply -f 2.yaml --prune", exit: 1, stderr: "without explicitly passing --all" },
      {
        line: "apply -f 2.yaml --prune --all -l a=b",
        exit: 1,
        stderr: "cannot set --all and --selector",
      },
    ],
  },
  {
    name: "prunes an ApplySet",
    files: { ...files, "a.yaml": labelled("a") },
    steps: [
      { line: "apply -f 1.yaml --prune --applyset=shop -n $NS" },
      {
        line: "apply -f 1.yaml --prune --applyset=shop -n $NS --openapi-patch=false",
        kubectl: true,
      },
      { line: "apply -f a.yaml --prune --applyset=shop -n $NS --dry-run=server" },
      { line: "apply -f a.yaml --prune --applyset=secrets/shop -n $NS" },
      { line: "apply -f a.yaml --prune --applyset=shop", exit: 1, stderr: "namespace is required" },
      {
        line: "apply -f a.yaml --applyset=shop -n $NS",
        exit: 1,
        stderr: "--applyset requires --prune",
      },
      {
        line: "apply -f a.yaml --prune --applyset=configmaps/a -n $NS",
        exit: 1,
        stderr: "missing required annotation",
      },
    ].map((step) => ({
      ...step,
      env: { KUBECTL_APPLYSET: "true" },
      // kubectl prunes the kinds of a set in no fixed order.
      normalize: (stdout: string) => stdout.split("\n").sort().join("\n"),
    })),
  },
  {
    name: "views and sets the last applied manifest",
    files: { ...files, "plain.yaml": configMap("plain", { k: "v" }) },
    setup: ["apply -f 1.yaml", "create -f plain.yaml"],
    steps: [
      "apply view-last-applied deployment/web",
      "apply view-last-applied -f 1.yaml -o json",
      "apply view-last-applied configmap plain",
      { line: "apply set-last-applied -f plain.yaml", exit: 1, stderr: "--create-annotation" },
      "apply set-last-applied -f plain.yaml --create-annotation",
      "apply set-last-applied -f 2.yaml --dry-run=server",
      "apply set-last-applied -f 2.yaml",
    ],
  },
];
