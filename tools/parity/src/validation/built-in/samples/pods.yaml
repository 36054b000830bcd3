apiVersion: v1
kind: Pod
metadata:
  name: containers
  labels: { app: shop, example.com/tier: web }
  annotations:
    controller.kubernetes.io/pod-deletion-cost: "5"
    container.apparmor.security.beta.kubernetes.io/main: localhost/shop
    seccomp.security.alpha.kubernetes.io/pod: runtime/default
  finalizers: [example.com/cleanup]
  ownerReferences:
    [{ apiVersion: apps/v1, kind: ReplicaSet, name: shop, uid: "1", controller: true }]
spec:
  serviceAccount: shop
  hostname: shop
  subdomain: front
  activeDeadlineSeconds: 600
  terminationGracePeriodSeconds: 20
  restartPolicy: OnFailure
  securityContext: { seccompProfile: { type: RuntimeDefault } }
  resourceClaims:
    [{ name: gpu, resourceClaimName: gpu }, { name: nic, resourceClaimTemplateName: nic }]
  initContainers:
    - {
        name: setup,
        image: "busybox:1.36",
        ports: [{ containerPort: 81, hostPort: 81 }],
        resources: { limits: { cpu: 0.5 } },
      }
    - name: sidecar
      image: registry.example.test:5000/proxy
      restartPolicy: Always
      startupProbe: { grpc: { port: 9000 } }
      resizePolicy: [{ resourceName: memory, restartPolicy: RestartContainer }]
  containers:
    - name: main
      image: shop:latest
      terminationMessagePolicy: FallbackToLogsOnError
      ports:
        [
          { name: http, containerPort: 80, hostPort: 8080 },
          { name: dns, containerPort: 53, protocol: UDP },
        ]
      env:
        - { name: MODE, value: fast }
        - { name: NODE, valueFrom: { fieldRef: { fieldPath: spec.nodeName } } }
        - {
            name: APP,
            valueFrom: { fieldRef: { apiVersion: v1, fieldPath: "metadata.labels['app']" } },
          }
        - { name: CPU, valueFrom: { resourceFieldRef: { resource: limits.cpu, divisor: 1m } } }
        - {
            name: MEMORY,
            valueFrom: { resourceFieldRef: { resource: requests.memory, divisor: 1Mi } },
          }
        - { name: COLOUR, valueFrom: { configMapKeyRef: { name: shop, key: colour } } }
        - { name: TOKEN, valueFrom: { secretKeyRef: { name: shop, key: token, optional: true } } }
      envFrom: [{ prefix: A_, configMapRef: { name: shop } }, { secretRef: { name: shop } }]
      resources:
        limits: { cpu: "1", memory: 1Gi, hugepages-2Mi: 4Mi, example.com/gpu: 1 }
        requests: { cpu: 0.0005, ephemeral-storage: 1.5Gi }
        claims: [{ name: gpu, request: first }, { name: nic }]
      livenessProbe:
        httpGet: { port: http, httpHeaders: [{ name: X-Probe, value: live }] }
        terminationGracePeriodSeconds: 5
      readinessProbe: { tcpSocket: { port: 80 }, successThreshold: 2, initialDelaySeconds: 3 }
      startupProbe: { exec: { command: ["true"] }, periodSeconds: 1 }
      lifecycle:
        { postStart: { httpGet: { port: 80, scheme: HTTPS } }, preStop: { sleep: { seconds: 5 } } }
---
apiVersion: v1
kind: Pod
metadata: { name: scheduling, labels: { app: shop, hash: abc, team: red } }
spec:
  containers:
    [
      {
        name: main,
        image: "shop@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef",
      },
    ]
  nodeSelector: { kubernetes.io/os: linux }
  schedulingGates: [{ name: example.com/quota }, { name: ready }]
  readinessGates: [{ conditionType: example.com/ready }]
  tolerations:
    - { key: dedicated, value: shop, effect: NoSchedule }
    - { key: slow, operator: Exists, effect: NoExecute, tolerationSeconds: 60 }
  topologySpreadConstraints:
    - {
        maxSkew: 1,
        topologyKey: zone,
        whenUnsatisfiable: DoNotSchedule,
        minDomains: 2,
        labelSelector: { matchLabels: { app: shop } },
        matchLabelKeys: [hash],
      }
    - {
        maxSkew: 2,
        topologyKey: host,
        whenUnsatisfiable: ScheduleAnyway,
        nodeTaintsPolicy: Honor,
        nodeAffinityPolicy: Ignore,
      }
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions:
              [
                { key: zone, operator: In, values: [a, b] },
                { key: cores, operator: Gt, values: ["4"] },
              ]
            matchFields: [{ key: metadata.name, operator: NotIn, values: [old] }]
      preferredDuringSchedulingIgnoredDuringExecution:
        - {
            weight: 10,
            preference:
              {
                matchExpressions:
                  [{ key: ssd, operator: Exists }, { key: rack, operator: In, values: [r1] }],
              },
          }
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - {
            topologyKey: zone,
            namespaces: [shop],
            labelSelector: { matchLabels: { app: shop } },
            matchLabelKeys: [hash],
            mismatchLabelKeys: [team],
          }
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 100
          podAffinityTerm:
            topologyKey: kubernetes.io/hostname
            namespaceSelector: { matchLabels: { env: prod } }
            labelSelector: { matchExpressions: [{ key: app, operator: NotIn, values: [db] }] }
---
apiVersion: v1
kind: Pod
metadata: { name: security }
spec:
  hostUsers: false
  shareProcessNamespace: true
  os: { name: linux }
  resources: { limits: { cpu: "2", memory: 2Gi }, requests: { cpu: "1" } }
  securityContext:
    runAsUser: 1000
    runAsGroup: 1000
    fsGroup: 2000
    fsGroupChangePolicy: OnRootMismatch
    supplementalGroups: [3000]
    supplementalGroupsPolicy: Strict
    seLinuxChangePolicy: Recursive
    sysctls: [{ name: net.core.somaxconn, value: "1024" }, { name: kernel.shmmax, value: "1" }]
    appArmorProfile: { type: RuntimeDefault }
  containers:
    - name: main
      image: shop:1
      resources: { limits: { cpu: 500m, memory: 1Gi } }
      securityContext:
        runAsUser: 0
        procMount: Unmasked
        privileged: false
        allowPrivilegeEscalation: false
        capabilities: { add: [NET_ADMIN], drop: [ALL] }
        seccompProfile: { type: Localhost, localhostProfile: profiles/shop.json }
        appArmorProfile: { type: Localhost, localhostProfile: shop }
---
apiVersion: v1
kind: Pod
metadata: { generateName: windows- }
spec:
  os: { name: windows }
  hostNetwork: true
  dnsPolicy: None
  dnsConfig:
    {
      nameservers: [192.0.2.1, "2001:db8::1"],
      searches: [shop.example., _srv.example],
      options: [{ name: ndots, value: "2" }],
    }
  hostAliases: [{ ip: 192.0.2.2, hostnames: [db.example] }]
  securityContext: { windowsOptions: { hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM' } }
  containers:
    - name: main
      image: shop:1
      ports: [{ containerPort: 80 }, { containerPort: 81, hostPort: 81 }]
      securityContext:
        {
          windowsOptions:
            { hostProcess: true, gmsaCredentialSpecName: shop, gmsaCredentialSpec: "{}" },
        }
---
apiVersion: v1
kind: Pod
metadata: { name: mounts }
spec:
  serviceAccountName: shop
  containers:
    - name: main
      image: shop:1
      securityContext: { privileged: true }
      volumeMounts:
        - { name: plain, mountPath: /a, subPath: x/y, mountPropagation: Bidirectional }
        - {
            name: config,
            mountPath: /b,
            subPathExpr: $(NAME),
            readOnly: true,
            recursiveReadOnly: Enabled,
          }
      volumeDevices: [{ name: claim, devicePath: /dev/xvda }]
  volumes:
    - { name: plain }
    - { name: memory, emptyDir: { medium: Memory, sizeLimit: 1Gi } }
    - { name: host, hostPath: { path: /var/log, type: Directory } }
    - { name: claim, persistentVolumeClaim: { claimName: data } }
    - { name: config, configMap: { name: shop, items: [{ key: a, path: a.conf, mode: 256 }] } }
    - { name: secret, secret: { secretName: shop, defaultMode: 256, items: [{ key: a, path: a }] } }
    - name: downward
      downwardAPI:
        items:
          - { path: labels, fieldRef: { fieldPath: metadata.labels } }
          - { path: cpu, resourceFieldRef: { containerName: main, resource: limits.cpu } }
    - name: projected
      projected:
        sources:
          - serviceAccountToken: { path: token }
          - configMap: { name: shop, items: [{ key: a, path: a }] }
          - secret: { name: shop, items: [{ key: b, path: b }] }
          - downwardAPI: { items: [{ path: name, fieldRef: { fieldPath: metadata.name } }] }
    - { name: csi, csi: { driver: csi.example.com, nodePublishSecretRef: { name: shop } } }
    - name: scratch
      ephemeral:
        volumeClaimTemplate:
          metadata: { labels: { app: shop } }
          spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
---
apiVersion: v1
kind: PodTemplate
metadata: { name: drivers }
template:
  spec:
    containers: [{ name: main, image: shop }]
    volumes:
      - { name: git, gitRepo: { repository: "https://example.test/a.git", directory: a } }
      - { name: gce, gcePersistentDisk: { pdName: a, partition: 1 } }
      - { name: aws, awsElasticBlockStore: { volumeID: a, partition: 1 } }
      - { name: nfs, nfs: { server: nfs.example, path: /a } }
      - {
          name: iscsi,
          iscsi:
            {
              targetPortal: "192.0.2.1:3260",
              iqn: "iqn.2001-04.com.example:a",
              lun: 1,
              chapAuthSession: true,
              secretRef: { name: a },
              initiatorName: eui.0123456789abcdef,
            },
        }
      - { name: gluster, glusterfs: { endpoints: a, path: a } }
      - { name: flocker, flocker: { datasetName: a } }
      - { name: rbd, rbd: { monitors: [a], image: a } }
      - { name: cinder, cinder: { volumeID: a, secretRef: { name: a } } }
      - { name: ceph, cephfs: { monitors: [a] } }
      - { name: quobyte, quobyte: { registry: "a:7861", volume: a, tenant: a } }
      - { name: fc, fc: { targetWWNs: [a], lun: 0 } }
      - { name: flex, flexVolume: { driver: a, options: { a: b } } }
      - { name: file, azureFile: { secretName: a, shareName: a } }
      - { name: disk, azureDisk: { diskName: a, diskURI: "https://a.example/a.vhd" } }
      - { name: vsphere, vsphereVolume: { volumePath: a } }
      - { name: photon, photonPersistentDisk: { pdID: a } }
      - { name: portworx, portworxVolume: { volumeID: a } }
      - {
          name: storageos,
          storageos: { volumeName: a, volumeNamespace: a, secretRef: { name: a } },
        }
      - { name: scaleio, scaleIO: { gateway: a, system: a, volumeName: a, secretRef: { name: a } } }
---
apiVersion: v1
kind: PodTemplate
metadata: { name: gated-features }
template:
  spec:
    hostnameOverride: shop
    priorityClassName: high
    runtimeClassName: sandboxed
    preemptionPolicy: Never
    overhead: { cpu: 100m }
    nodeName: node-1
    containers:
      - name: main
        image: shop
        lifecycle: { stopSignal: SIGUSR1 }
        volumeMounts: [{ name: image, mountPath: /image }]
    volumes:
      - { name: image, image: { reference: "data:1" } }
      - { name: trust, projected: { sources: [{ clusterTrustBundle: { name: a, path: a } }] } }
