# Creations that random changes seldom reach: rules that join several fields, and odd formats.
# Each entry is merged into the smallest valid object of its kind. The server decides the verdict.
Pod:
  - spec: { containers: [{ name: a, image: a, restartPolicy: Always }] }
  - spec: { containers: [{ name: a, image: a, restartPolicy: Never }] }
  - spec:
      {
        containers:
          [{ name: a, image: a, restartPolicy: Never, restartPolicyRules: [{ action: Restart }] }],
      }
  - spec: { initContainers: [{ name: b, image: a, restartPolicy: Never }] }
  - spec: { initContainers: [{ name: b, image: a, restartPolicy: Sometimes, lifecycle: {} }] }
  - spec:
      {
        initContainers:
          [
            {
              name: b,
              image: a,
              resizePolicy: [{ resourceName: cpu, restartPolicy: NotRequired }],
            },
          ],
      }
  - spec:
      {
        initContainers:
          [
            {
              name: b,
              image: a,
              resizePolicy: [{ resourceName: cpu, restartPolicy: RestartContainer }],
            },
          ],
      }
  - spec: { initContainers: [{ name: a, image: a, readinessProbe: {} }] }
  - spec:
      {
        restartPolicy: Never,
        containers:
          [
            {
              name: a,
              image: a,
              resizePolicy: [{ resourceName: cpu, restartPolicy: RestartContainer }],
            },
          ],
      }
  - spec: { containers: [{ name: a, image: " a" }] }
  - spec:
      {
        containers:
          [
            { name: a, image: "A/b" },
            { name: b, image: "a/B" },
            { name: c, image: "localhost:5000" },
            { name: d, image: "$(IMAGE)" },
            { name: e, image: "a@sha256:12" },
            { name: f, image: "a_b.c/d" },
            { name: g, image: "[::1]:5000/a" },
          ],
      }
  - spec:
      {
        containers:
          [
            {
              name: a,
              image: a,
              lifecycle:
                { preStop: { sleep: { seconds: 31 } }, postStart: { sleep: { seconds: 0 } } },
            },
          ],
      }
  - spec:
      { containers: [{ name: a, image: a, lifecycle: { preStop: { tcpSocket: { port: 80 } } } }] }
  - spec:
      {
        containers:
          [
            {
              name: a,
              image: a,
              env:
                [{ name: "a b.c-d" }, { name: "1" }, { name: A, value: a }, { name: A, value: b }],
            },
          ],
      }
  - spec:
      {
        containers:
          [
            {
              name: a,
              image: a,
              env: [{ name: a, valueFrom: { fileKeyRef: { volumeName: a, path: a, key: a } } }],
            },
          ],
      }
  - spec:
      {
        containers:
          [
            {
              name: a,
              image: a,
              env:
                [
                  { name: a, valueFrom: { fieldRef: { fieldPath: spec.host } } },
                  { name: b, valueFrom: { resourceFieldRef: { resource: limits.hugepages-2Mi } } },
                ],
            },
          ],
      }
  - spec:
      {
        containers:
          [
            {
              name: a,
              image: a,
              env:
                [
                  {
                    name: a,
                    valueFrom: { fieldRef: { fieldPath: "metadata.annotations['Example.com/A']" } },
                  },
                ],
            },
          ],
      }
  - spec:
      {
        containers:
          [
            {
              name: a,
              image: a,
              env: [{ name: a, valueFrom: { fieldRef: { fieldPath: metadata.labels } } }],
            },
          ],
      }
  - spec: { containers: [{ name: a, image: a, envFrom: [{ configMapRef: { name: a- } }] }] }
  - spec: { containers: [{ name: a, image: a, resources: { requests: { example.com/gpu: 1 } } }] }
  - spec:
      {
        containers:
          [
            {
              name: a,
              image: a,
              resources: { requests: { kubernetes.io/x: 0.5, a.kubernetes.io/y: 1 } },
            },
          ],
      }
  - spec: { containers: [{ name: a, image: a, resources: { limits: { hugepages-2Mi: 2Mi } } }] }
  - spec:
      { containers: [{ name: a, image: a, resources: { limits: { cpu: 1, hugepages-2Mi: 3Mi } } }] }
  - spec: { containers: [{ name: a, image: a, resources: { limits: { cpu: 1, memory: null } } }] }
  - spec:
      {
        containers: [{ name: a, image: a, resources: { limits: { cpu: 1, memory: 1Gi } } }],
        initContainers: [{ name: b, image: a, resources: { limits: { cpu: 2, memory: 1e9 } } }],
      }
  - spec:
      {
        resources: { limits: { cpu: 1 } },
        containers: [{ name: a, image: a, resources: { limits: { cpu: 2 } } }],
      }
  - spec:
      {
        resources: { requests: { memory: 1Gi } },
        containers: [{ name: a, image: a, resources: { limits: { cpu: 1, hugepages-2Mi: 2Mi } } }],
      }
  - spec: { resources: { limits: { cpu: 1, memory: 1Gi } } }
  - spec:
      {
        resources: { limits: { cpu: 1 } },
        initContainers:
          [{ name: b, image: a, resources: { requests: { cpu: 1 }, limits: { cpu: 2 } } }],
      }
  - spec: { resources: {} }
  - spec: { resources: { limits: { cpu: 1 } }, os: { name: windows } }
  - spec:
      {
        os: { name: windows },
        hostPID: true,
        hostUsers: true,
        securityContext: { runAsUser: 1, sysctls: [{ name: a, value: b }] },
      }
  - spec: { os: { name: linux }, securityContext: { windowsOptions: {} } }
  - spec: { hostUsers: false, hostNetwork: true, hostPID: true, hostIPC: true }
  - spec:
      {
        hostUsers: false,
        volumes: [{ name: v, persistentVolumeClaim: { claimName: a } }],
        containers: [{ name: a, image: a, volumeDevices: [{ name: v, devicePath: /d }] }],
      }
  - spec: { hostPID: true, shareProcessNamespace: true }
  - spec:
      {
        hostNetwork: true,
        securityContext: { sysctls: [{ name: net/core/somaxconn, value: "1" }] },
      }
  - spec:
      {
        hostIPC: true,
        securityContext:
          {
            sysctls:
              [
                { name: kernel.shmmax, value: "1" },
                { name: kernel.msg_next_id, value: "1" },
                { name: kernel.sem, value: "1" },
              ],
          },
      }
  - spec:
      {
        hostNetwork: true,
        initContainers: [{ name: b, image: a, ports: [{ containerPort: 80, hostPort: 81 }] }],
      }
  - spec: { securityContext: { seLinuxChangePolicy: MountOption } }
  - spec: { securityContext: { seccompProfile: { type: Localhost, localhostProfile: "" } } }
  - spec:
      {
        containers:
          [
            {
              name: a,
              image: a,
              securityContext:
                { allowPrivilegeEscalation: false, capabilities: { add: [SYS_ADMIN] } },
            },
          ],
      }
  - spec:
      {
        containers:
          [
            {
              name: a,
              image: a,
              securityContext:
                { allowPrivilegeEscalation: false, capabilities: { add: [CAP_SYS_ADMIN] } },
            },
          ],
      }
  - spec: { containers: [{ name: a, image: a, securityContext: { procMount: Unmasked } }] }
  - spec:
      {
        containers:
          [
            { name: a, image: a, ports: [{ containerPort: 1, hostPort: 1 }] },
            { name: b, image: a, ports: [{ containerPort: 2, hostPort: 1 }] },
          ],
      }
  - spec:
      {
        containers:
          [
            { name: a, image: a, ports: [{ name: p, containerPort: 1 }] },
            { name: b, image: a, ports: [{ name: p, containerPort: 1, hostIP: nonsense }] },
          ],
      }
  - spec: { terminationGracePeriodSeconds: -5 }
  - spec: { activeDeadlineSeconds: 9007199254740993 }
  - spec: { nodeName: a, schedulingGates: [{ name: a }] }
  - spec: { imagePullSecrets: [{}, { name: Bad_Name }] }
  - spec: { dnsConfig: { nameservers: ["010.0.0.1", "::ffff:1.2.3.4"], searches: [., a_b.c] } }
  - spec: { hostAliases: [{ ip: "fe80::1%eth0" }] }
  - spec:
      {
        volumes:
          [
            {
              name: v,
              ephemeral:
                {
                  volumeClaimTemplate:
                    {
                      metadata: { name: a },
                      spec:
                        { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1 } } },
                    },
                },
            },
          ],
      }
  - spec: { volumes: [{ name: v, projected: { sources: [{ serviceAccountToken: { path: t } }] } }] }
  - spec:
      {
        volumes:
          [
            {
              name: v,
              projected:
                {
                  sources:
                    [
                      { secret: { name: a, items: [{ key: a, path: p }] } },
                      { configMap: { name: b, items: [{ key: a, path: p }] } },
                    ],
                },
            },
          ],
      }
  - spec:
      {
        volumes:
          [
            { name: v, projected: {} },
            { name: w, projected: { sources: [{}] } },
            { name: x, downwardAPI: {} },
          ],
      }
  - spec: { volumes: [{ name: v, image: { reference: a }, emptyDir: {} }] }
  - spec:
      {
        affinity:
          {
            nodeAffinity:
              {
                requiredDuringSchedulingIgnoredDuringExecution:
                  {
                    nodeSelectorTerms:
                      [{}, { matchExpressions: [{ key: a, operator: Gt, values: [x] }] }],
                  },
              },
          },
      }
  - spec:
      {
        affinity:
          {
            nodeAffinity:
              {
                requiredDuringSchedulingIgnoredDuringExecution:
                  {
                    nodeSelectorTerms:
                      [{ matchExpressions: [{ key: a, operator: Gt, values: ["-1"] }] }],
                  },
              },
          },
      }
  - metadata: { labels: { a: b } }
    spec:
      {
        topologySpreadConstraints:
          [
            {
              maxSkew: 1,
              topologyKey: "no key",
              whenUnsatisfiable: DoNotSchedule,
              labelSelector: { matchLabels: { a: b } },
              matchLabelKeys: [a],
            },
          ],
      }
  - spec:
      {
        topologySpreadConstraints:
          [
            {
              maxSkew: 1,
              topologyKey: z,
              whenUnsatisfiable: DoNotSchedule,
              labelSelector: { matchLabels: { a: b } },
              matchLabelKeys: [a],
            },
          ],
      }
  - metadata: { labels: { a: b } }
    spec:
      {
        affinity:
          {
            podAffinity:
              {
                requiredDuringSchedulingIgnoredDuringExecution:
                  [
                    {
                      topologyKey: z,
                      labelSelector: { matchLabels: { a: b } },
                      matchLabelKeys: [a],
                    },
                  ],
              },
          },
      }
  - metadata: { annotations: { kubernetes.io/config.mirror: a } }
  - metadata:
      {
        annotations:
          {
            controller.kubernetes.io/pod-deletion-cost: "+1",
            pod.beta.kubernetes.io/init-containers: "[]",
          },
      }
  - metadata: { annotations: { container.apparmor.security.beta.kubernetes.io/a: unconfined } }
    spec: { securityContext: { appArmorProfile: { type: RuntimeDefault } } }
  - metadata: { annotations: { container.apparmor.security.beta.kubernetes.io/a: unconfined } }
    spec:
      {
        containers:
          [{ name: a, image: a, securityContext: { appArmorProfile: { type: RuntimeDefault } } }],
      }
  - metadata: { annotations: { container.apparmor.security.beta.kubernetes.io/a: "localhost/" } }
  - metadata: { annotations: { container.apparmor.security.beta.kubernetes.io/a: "" } }
    spec: { securityContext: { appArmorProfile: { type: RuntimeDefault } } }
  - metadata: { annotations: { scheduler.alpha.kubernetes.io/tolerations: "nonsense" } }
  - spec: { ephemeralContainers: [{ name: b, image: a }] }
Deployment:
  - spec:
      {
        template:
          { spec: { containers: [{ name: a, image: " a" }], terminationGracePeriodSeconds: -1 } },
      }
  - spec:
      {
        template:
          {
            spec:
              {
                hostNetwork: true,
                containers:
                  [
                    { name: a, image: a, ports: [{ containerPort: 80 }] },
                    { name: b, image: a, ports: [{ containerPort: 80 }] },
                  ],
              },
          },
      }
  - spec:
      {
        template:
          {
            spec:
              {
                resources: { limits: { cpu: 1 } },
                containers: [{ name: a, image: a, resources: { requests: { cpu: 2 } } }],
              },
          },
      }
  - spec:
      {
        template:
          {
            spec:
              {
                volumes:
                  [{ name: v, projected: { sources: [{ serviceAccountToken: { path: t } }] } }],
              },
          },
      }
  - spec:
      {
        template: { spec: { volumes: [{ name: v, gcePersistentDisk: { pdName: a } }] } },
        replicas: 3,
      }
  - spec:
      {
        template:
          {
            spec:
              {
                topologySpreadConstraints:
                  [
                    {
                      maxSkew: 1,
                      topologyKey: z,
                      whenUnsatisfiable: DoNotSchedule,
                      labelSelector: { matchLabels: { a: b } },
                      matchLabelKeys: [a],
                    },
                  ],
              },
          },
      }
  - spec:
      {
        template:
          {
            metadata:
              { name: Bad_Name, namespace: Bad_Name, finalizers: [a], creationTimestamp: null },
          },
      }
  - spec:
      {
        template:
          {
            metadata:
              { annotations: { container.apparmor.security.beta.kubernetes.io/a: unconfined } },
            spec: { securityContext: { appArmorProfile: { type: RuntimeDefault } } },
          },
      }
  - spec: { strategy: { type: Recreate, rollingUpdate: {} } }
  - spec: { strategy: { rollingUpdate: { maxSurge: "0%", maxUnavailable: 0 } } }
  - spec: { strategy: { rollingUpdate: { maxSurge: 200%, maxUnavailable: "1" } } }
  - metadata: { annotations: { deprecated.deployment.rollback.to: "3" } }
  - metadata: { annotations: { deprecated.deployment.rollback.to: "-3" } }
  - metadata:
      {
        generation: 5,
        creationTimestamp: "2020-01-01T00:00:00Z",
        finalizers: [orphan, foregroundDeletion],
      }
  - metadata:
      {
        ownerReferences:
          [
            { apiVersion: v1, kind: Event, name: a, uid: a },
            { apiVersion: a/b/c, kind: A, name: a, uid: a },
          ],
      }
StatefulSet:
  - metadata: { name: a.b }
  - spec: { serviceName: a.b }
  - spec: { volumeClaimTemplates: [{ metadata: { name: data } }] }
  - spec:
      {
        volumeClaimTemplates:
          [
            {
              metadata: { name: a.b },
              spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1 } } },
            },
          ],
      }
  - spec:
      {
        volumeClaimTemplates:
          [
            {
              apiVersion: v2,
              kind: Other,
              metadata: { name: v },
              spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1 } } },
            },
          ],
        template: { spec: { volumes: [{ name: v, nfs: {} }] } },
      }
  - spec: { template: { spec: { volumes: [{ name: v }, { name: v }] } } }
  - spec: { template: { spec: { hostname: Bad_Name, subdomain: Bad_Name } } }
  - spec: { template: { spec: { containers: [{ name: a }] } } }
  - spec: { updateStrategy: { type: RollingUpdate }, revisionHistoryLimit: -1 }
Job:
  - metadata: { name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa }
  - spec: { selector: { matchLabels: { job-name: a } } }
  - spec: { selector: { matchLabels: { a: b } }, template: { metadata: { labels: { a: b } } } }
  - spec: { template: { metadata: { labels: { job-name: other } } } }
  - spec: { template: { metadata: { labels: { a: b } } } }
  - spec: { manualSelector: true, selector: {} }
  - spec: { manualSelector: true }
  - spec: { completionMode: Indexed, parallelism: 2 }
  - spec:
      { completionMode: Indexed, completions: 200000, backoffLimitPerIndex: 1, parallelism: 20000 }
  - spec:
      {
        completionMode: Indexed,
        completions: 5,
        successPolicy: { rules: [{ succeededIndexes: "1-1" }, { succeededIndexes: "" }] },
      }
  - spec: { podFailurePolicy: {}, podReplacementPolicy: TerminatingOrFailed }
  - { metadata: { name: a.b }, spec: { completionMode: Indexed } }
CronJob:
  - metadata: { name: aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa }
  - spec: { schedule: "CRON_TZ=UTC 0 0 * * *" }
  - spec: { schedule: "0 0 * * 7" }
  - spec: { schedule: " 5/10 *-3 1,,2 DEC-dec +1 " }
  - spec: { schedule: "@reboot" }
  - spec: { timeZone: Etc/UTC }
  - spec: { timeZone: Asia/Kolkata }
  - spec: { timeZone: EST5EDT }
  - spec: { timeZone: Etc/GMT+5 }
  - spec: { timeZone: europe/berlin }
  - spec: { timeZone: PST }
  - spec: { timeZone: Mars/Olympus }
  - spec:
      {
        jobTemplate:
          {
            spec:
              { podFailurePolicy: { rules: [{ action: Ignore, onPodConditions: [{ type: A }] }] } },
          },
      }
  - spec: { jobTemplate: { spec: { completionMode: Indexed } } }
  - spec: { jobTemplate: { spec: { completionMode: Indexed, parallelism: 2 } } }
  - spec: { jobTemplate: { spec: { backoffLimitPerIndex: 1 } } }
  - spec: { jobTemplate: { metadata: { labels: { "a b": c } }, spec: { manualSelector: false } } }
Service:
  - metadata: { name: 1a }
  - spec: { clusterIP: None, selector: { a: b }, ipFamilyPolicy: PreferDualStack }
  - spec: { clusterIP: None, ipFamilies: [IPv6], ipFamilyPolicy: SingleStack }
  - spec: { clusterIP: None, type: NodePort }
  - spec: { clusterIP: None, type: LoadBalancer }
  - spec: { clusterIP: 10.96.7.7 }
  - spec: { clusterIPs: [10.96.7.7] }
  - spec: { clusterIPs: [None] }
  - spec: { ipFamilies: [IPv4, IPv6] }
  - spec: { type: ExternalName, externalName: a, clusterIP: None }
  - spec:
      {
        type: ExternalName,
        externalName: a,
        internalTrafficPolicy: Local,
        ports: [{ port: 1, nodePort: 70000 }],
      }
  - spec: { externalName: "not a name" }
  - spec:
      {
        type: NodePort,
        ports:
          [
            { name: a, port: 53, nodePort: 30053 },
            { name: b, port: 53, protocol: UDP, nodePort: 30053 },
          ],
      }
  - spec:
      {
        type: LoadBalancer,
        ports: [{ port: 10250 }],
        allocateLoadBalancerNodePorts: false,
        loadBalancerSourceRanges: [" 10.0.0.1/8 "],
      }
  - spec: { externalTrafficPolicy: Local }
  - spec: { ports: [{ port: 80, targetPort: "80" }] }
  - spec:
      {
        ports: [{ port: 80, targetPort: "" }],
        sessionAffinityConfig: { clientIP: { timeoutSeconds: 0 } },
      }
  - spec: { externalIPs: [0.0.0.0, 224.0.0.1, 169.254.1.1, "ff02::1"] }
  - metadata: { annotations: { service.beta.kubernetes.io/load-balancer-source-ranges: "" } }
  - metadata:
      {
        annotations:
          {
            service.kubernetes.io/topology-mode: Auto,
            service.kubernetes.io/topology-aware-hints: auto,
          },
      }
Ingress:
  - spec: { tls: [{ hosts: [""] }] }
  - spec: { tls: [{ secretName: Bad_Name }] }
  - spec: { rules: [{}] }
  - spec: { rules: [{ host: "*" }, { host: 1.2.3.4 }] }
  - spec:
      {
        rules:
          [
            {
              http:
                {
                  paths:
                    [
                      {
                        pathType: ImplementationSpecific,
                        backend: { service: { name: a, port: { number: 1 } } },
                      },
                    ],
                },
            },
          ],
      }
  - spec:
      {
        rules:
          [
            {
              http:
                {
                  paths:
                    [
                      {
                        path: "/a//(.*)/..",
                        pathType: Prefix,
                        backend: { service: { name: 1a, port: { number: 1 } } },
                      },
                    ],
                },
            },
          ],
      }
  - { metadata: { annotations: { kubernetes.io/ingress.class: a } }, spec: { ingressClassName: b } }
PersistentVolumeClaim:
  - spec: { storageClassName: "", volumeAttributesClassName: "" }
  - spec: { dataSource: { kind: Other, name: a } }
  - spec: { dataSource: { kind: PersistentVolumeClaim, name: a } }
  - spec: { dataSourceRef: { kind: PersistentVolumeClaim, name: a, namespace: other } }
  - spec:
      {
        dataSource: { kind: PersistentVolumeClaim, name: a },
        dataSourceRef: { kind: PersistentVolumeClaim, name: b },
      }
  - spec:
      {
        dataSource: { apiGroup: "", kind: PersistentVolumeClaim, name: a },
        dataSourceRef: { kind: PersistentVolumeClaim, name: a },
      }
Secret:
  - data: { a: "YQ=\n=", b: "YR==", c: null, d: [1, 2], e: "" }
  - data: { a: "YQ" }
  - data: { a: "YQ=a" }
  - data: { a: "YQ==YQ==" }
  - { type: kubernetes.io/basic-auth }
  - { type: kubernetes.io/ssh-auth, data: { ssh-privatekey: "" } }
  - { type: kubernetes.io/service-account-token }
  - { type: kubernetes.io/dockercfg, stringData: { .dockercfg: "null" } }
  - { type: bootstrap.kubernetes.io/token, stringData: { a: null, b: "é😀" } }
ConfigMap:
  - { data: { a: b, __proto__: c, constructor: d }, binaryData: { toString: "" } }
  - { data: { a: b }, binaryData: { a: "" } }
  - { data: { ..a: b } }
  - metadata: { name: null, generateName: a.- }
  - metadata: { labels: { a: null }, annotations: { Example.COM/a: b } }
ResourceQuota:
  - spec:
      { hard: { requests.hugepages-2Mi: 1Gi, a.storageclass.storage.k8s.io/requests.storage: 1Gi } }
  - spec:
      {
        hard:
          { a.storageclass.storage.k8s.io/requests.storage: 0.5, requests.example.com/gpu: 0.5 },
      }
  - spec: { hard: { cpu: 1 }, scopes: [BestEffort] }
  - spec: { hard: { requests.ephemeral-storage: 1 }, scopes: [PriorityClass] }
  - spec: { hard: { requests.storage: 1 }, scopes: [VolumeAttributesClass] }
  - spec: { scopes: [Terminating, NotTerminating] }
HorizontalPodAutoscaler:
  - metadata: { name: "A:b" }
  - spec: { minReplicas: 0 }
  - spec: { scaleTargetRef: { apiVersion: null } }
  - spec: { scaleTargetRef: { apiVersion: v1, kind: ReplicationController } }
  - spec: { behavior: { scaleUp: { policies: [] } } }
  - spec: { behavior: { scaleUp: { tolerance: -1 } } }
  - spec:
      {
        metrics:
          [
            {
              type: Resource,
              resource: { name: "any thing", target: { type: Value, averageUtilization: 1 } },
            },
          ],
      }
