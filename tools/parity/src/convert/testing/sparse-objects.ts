const labels = { app: "web" };
const template = { metadata: { labels }, spec: { containers: [{ name: "a", image: "a" }] } };
const selector = { matchLabels: labels };
const rolling = { type: "RollingUpdate" };
const workloads = (spec) => [
  { spec },
  { metadata: { labels: { own: "label" } }, spec: { ...spec, selector } },
];
const deployments = (spec) => [
  ...workloads(spec),
  { spec: { ...spec, strategy: { type: "Recreate" } } },
  { spec: { ...spec, strategy: { rollingUpdate: { maxSurge: 0 } } } },
];
const sets = (spec) => [
  ...workloads(spec),
  { spec: { ...spec, updateStrategy: rolling } },
  { spec: { ...spec, updateStrategy: { ...rolling, rollingUpdate: {} } } },
];
const ingresses = [
  { spec: { backend: { serviceName: "a", servicePort: "80" } } },
  { spec: { rules: [{ http: { paths: [{ backend: { serviceName: "a", servicePort: 80 } }] } }] } },
];
const target = { scaleTargetRef: { kind: "Deployment", name: "a" }, maxReplicas: 2 };
const annotated = (name, value) => ({
  metadata: { annotations: { [`autoscaling.alpha.kubernetes.io/${name}`]: value } },
  spec: target,
});
const webhooks = [
  {
    webhooks: [
      { name: "a", clientConfig: { service: { name: "a", namespace: "a" } }, rules: [{}] },
    ],
  },
];
const bindings = [
  { roleRef: { kind: "Role", name: "a" }, subjects: [{ kind: "User", name: "a" }] },
];
const flows = {
  FlowSchema: [{ spec: { priorityLevelConfiguration: { name: "a" } } }],
  PriorityLevelConfiguration: [
    { spec: { type: "Limited", limited: { limitResponse: { type: "Queue", queuing: {} } } } },
    { spec: { type: "Exempt", exempt: {} } },
  ],
};

const byVersion = {
  "extensions/v1beta1": {
    DaemonSet: sets({ template }),
    Deployment: [...deployments({ template }), { spec: { template, rollbackTo: {} } }],
    Ingress: ingresses,
    NetworkPolicy: [{ spec: { podSelector: {}, egress: [{ ports: [{ port: 53 }] }] } }],
    ReplicaSet: workloads({ template }),
  },
  "apps/v1beta1": {
    Deployment: deployments({ template }),
    Scale: [{ status: { replicas: 1, selector: labels } }],
    StatefulSet: sets({ template, volumeClaimTemplates: [{ spec: {} }] }),
  },
  "apps/v1beta2": {
    DaemonSet: sets({ template, selector }),
    Deployment: deployments({ template, selector }),
    ReplicaSet: workloads({ template, selector }),
    StatefulSet: sets({ template, selector }),
  },
  "autoscaling/v1": {
    HorizontalPodAutoscaler: [
      { spec: target },
      annotated("metrics", "not JSON"),
      annotated("metrics", '[{"type":"Pods","pods":{"metricName":"a","targetAverageValue":"1"}}]'),
      annotated("behavior", '{"ScaleUp":{"SelectPolicy":"Min","Policies":null},"ScaleDown":null}'),
    ],
  },
  "autoscaling/v2beta1": { HorizontalPodAutoscaler: [{ spec: target }] },
  "autoscaling/v2beta2": {
    HorizontalPodAutoscaler: [{ spec: target }, { spec: { ...target, behavior: {} } }],
  },
  "admissionregistration.k8s.io/v1beta1": {
    MutatingWebhookConfiguration: webhooks,
    ValidatingWebhookConfiguration: webhooks,
  },
  "batch/v1beta1": {
    CronJob: [{ spec: { schedule: "@daily", jobTemplate: { spec: { template } } } }],
  },
  "certificates.k8s.io/v1beta1": {
    CertificateSigningRequest: [{ spec: { request: "aGk=", signerName: "a.test/a" } }],
  },
  "discovery.k8s.io/v1beta1": {
    EndpointSlice: [
      {
        addressType: "IPv4",
        ports: [{}],
        endpoints: [{ addresses: ["a"], topology: { "topology.kubernetes.io/zone": "a" } }],
      },
    ],
  },
  "flowcontrol.apiserver.k8s.io/v1": flows,
  "flowcontrol.apiserver.k8s.io/v1beta1": flows,
  "flowcontrol.apiserver.k8s.io/v1beta2": flows,
  "flowcontrol.apiserver.k8s.io/v1beta3": flows,
  "networking.k8s.io/v1beta1": {
    Ingress: ingresses,
    IngressClass: [{ spec: { parameters: { kind: "A", name: "a" } } }],
  },
  "policy/v1beta1": { PodDisruptionBudget: [{ spec: {} }, { spec: { selector: {} } }] },
  "rbac.authorization.k8s.io/v1beta1": { ClusterRoleBinding: bindings, RoleBinding: bindings },
  "scheduling.k8s.io/v1beta1": { PriorityClass: [{ value: 1 }] },
  "storage.k8s.io/v1beta1": { CSIDriver: [{ spec: {} }], StorageClass: [{ provisioner: "a" }] },
};

/** Objects in old versions that say as little as they can, so that the defaults show. */
export const sparseObjects = Object.entries(byVersion).flatMap(([apiVersion, kinds]) =>
  Object.entries(kinds).flatMap(([kind, bodies]) =>
    bodies.map((body) => ({ apiVersion, kind, ...body })),
  ),
);
