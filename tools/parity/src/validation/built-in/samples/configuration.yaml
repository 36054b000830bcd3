apiVersion: v1
kind: ConfigMap
metadata: { name: shop }
immutable: true
data: { colour: red, app.conf: "a = b" }
binaryData: { logo: AAEC }
---
apiVersion: v1
kind: Secret
metadata: { name: login }
type: kubernetes.io/basic-auth
immutable: true
stringData: { username: sample }
data: { note: c2FtcGxl }
---
apiVersion: v1
kind: Secret
metadata: { name: registry }
type: kubernetes.io/dockerconfigjson
stringData: { .dockerconfigjson: '{"auths": {}}' }
---
apiVersion: v1
kind: Secret
metadata: { name: certificate }
type: kubernetes.io/tls
data: { tls.crt: "", tls.key: "" }
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: shop }
secrets: [{ name: token, namespace: other }]
imagePullSecrets: [{ name: registry }]
automountServiceAccountToken: false
---
apiVersion: v1
kind: Namespace
metadata: { name: shop, labels: { env: prod } }
spec: { finalizers: [example.com/cleanup] }
---
apiVersion: v1
kind: Node
metadata: { name: node-1 }
spec:
  {
    podCIDR: 10.1.0.0/24,
    providerID: "example://1",
    taints: [{ key: dedicated, value: shop, effect: NoSchedule }],
  }
status: { capacity: { cpu: 2 } }
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: compute }
spec:
  hard: { pods: 10, requests.cpu: "4", count/jobs.batch: 5, requests.example.com/gpu: 1 }
  scopes: [NotTerminating]
  scopeSelector:
    {
      matchExpressions:
        [
          { scopeName: PriorityClass, operator: In, values: [high] },
          { scopeName: NotBestEffort, operator: Exists },
        ],
    }
---
apiVersion: v1
kind: LimitRange
metadata: { name: limits }
spec:
  limits:
    - {
        type: Container,
        min: { cpu: 100m, memory: 1Mi },
        max: { cpu: "2" },
        default: { cpu: "1" },
        defaultRequest: { cpu: 200m },
        maxLimitRequestRatio: { cpu: "5" },
      }
    - { type: Pod, max: { memory: 4Gi } }
    - { type: PersistentVolumeClaim, min: { storage: 1Gi } }
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: "shop:reader" }
aggregationRule: { clusterRoleSelectors: [{ matchLabels: { shop: "true" } }] }
rules:
  [
    { nonResourceURLs: [/metrics], verbs: [get] },
    { apiGroups: [""], resources: [pods], resourceNames: [a], verbs: [get] },
  ]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: reader }
rules: [{ apiGroups: [apps], resources: [deployments], verbs: [list] }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: readers }
roleRef: { kind: Role, name: reader }
subjects:
  [
    { kind: User, name: reader },
    { kind: Group, name: readers, apiGroup: rbac.authorization.k8s.io },
    { kind: ServiceAccount, name: shop },
  ]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: readers }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "shop:reader" }
subjects: [{ kind: ServiceAccount, name: shop, namespace: shop }]
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: high }
value: 1000
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: { name: sandboxed }
handler: runsc
overhead: { podFixed: { cpu: 100m } }
scheduling: { nodeSelector: { sandbox: "true" }, tolerations: [{ key: sandbox, operator: Exists }] }
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: { name: leader }
spec:
  {
    holderIdentity: a,
    leaseDurationSeconds: 15,
    leaseTransitions: 0,
    renewTime: "2025-01-02T03:04:05.000006+02:00",
  }
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: { name: inject }
webhooks:
  - name: inject.example.test
    admissionReviewVersions: [v1]
    sideEffects: None
    clientConfig: { service: { name: inject, namespace: shop, path: /mutate/pods } }
    objectSelector: { matchLabels: { inject: "true" } }
    rules:
      [
        {
          operations: [CREATE, UPDATE],
          apiGroups: [example.test],
          apiVersions: [v1],
          resources: [widgets, widgets/status],
        },
      ]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: check }
webhooks:
  - name: check.example.test
    admissionReviewVersions: [v1, v1beta1]
    sideEffects: NoneOnDryRun
    failurePolicy: Ignore
    timeoutSeconds: 5
    clientConfig: { url: "https://check.example.test/validate" }
    rules:
      [
        {
          operations: ["*"],
          apiGroups: [example.test],
          apiVersions: ["*"],
          resources: ["*/*"],
          scope: Namespaced,
        },
      ]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: widgets }
spec:
  policyName: widgets.example.test
  validationActions: [Deny, Audit]
  paramRef: { name: limits, namespace: shop, parameterNotFoundAction: Deny }
  matchResources:
    namespaceSelector: { matchLabels: { env: prod } }
    excludeResourceRules:
      [
        {
          operations: [UPDATE],
          apiGroups: [example.test],
          apiVersions: [v1],
          resources: [widgets],
          resourceNames: [a],
        },
      ]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: gadgets.example.test }
spec:
  paramKind: { apiVersion: v1, kind: ConfigMap }
  matchConstraints:
    resourceRules:
      [{ operations: [CREATE], apiGroups: [example.test], apiVersions: [v1], resources: [gadgets] }]
  variables: [{ name: size, expression: "1" }]
  validations: [{ expression: "true", message: too large, reason: Invalid }]
