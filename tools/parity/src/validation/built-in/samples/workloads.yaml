apiVersion: apps/v1
kind: Deployment
metadata: { name: shop, annotations: { note: a } }
spec:
  replicas: 2
  minReadySeconds: 5
  progressDeadlineSeconds: 60
  strategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 0, maxUnavailable: 50% } }
  selector:
    { matchLabels: { app: shop }, matchExpressions: [{ key: tier, operator: In, values: [web] }] }
  template:
    metadata: { labels: { app: shop, tier: web }, annotations: { note: a } }
    spec: { containers: [{ name: main, image: shop }] }
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: { name: shop }
spec:
  selector: { matchLabels: { app: shop } }
  template:
    { metadata: { labels: { app: shop } }, spec: { containers: [{ name: main, image: shop }] } }
---
apiVersion: v1
kind: ReplicationController
metadata: { name: shop }
spec:
  template:
    { metadata: { labels: { app: shop } }, spec: { containers: [{ name: main, image: shop }] } }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: agent }
spec:
  updateStrategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 10%, maxUnavailable: 0 } }
  selector: { matchLabels: { app: agent } }
  template:
    metadata: { labels: { app: agent } }
    spec:
      {
        hostNetwork: true,
        containers: [{ name: main, image: agent, ports: [{ containerPort: 80 }] }],
      }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: db }
spec:
  serviceName: db
  podManagementPolicy: Parallel
  ordinals: { start: 1 }
  updateStrategy: { rollingUpdate: { partition: 1, maxUnavailable: 2 } }
  persistentVolumeClaimRetentionPolicy: { whenDeleted: Delete }
  selector: { matchLabels: { app: db } }
  template:
    metadata: { labels: { app: db } }
    spec:
      containers: [{ name: main, image: db, volumeMounts: [{ name: data, mountPath: /data }] }]
      volumes: [{ name: config, configMap: { name: db } }]
  volumeClaimTemplates:
    - {
        metadata: { name: data },
        spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } },
      }
---
apiVersion: apps/v1
kind: ControllerRevision
metadata: { name: db-1 }
revision: 1
data: { spec: { replicas: 1 } }
---
apiVersion: batch/v1
kind: Job
metadata: { name: indexed }
spec:
  completionMode: Indexed
  completions: 10
  parallelism: 2
  backoffLimitPerIndex: 1
  maxFailedIndexes: 5
  ttlSecondsAfterFinished: 60
  managedBy: example.com/queue
  successPolicy: { rules: [{ succeededIndexes: "0,2-4", succeededCount: 2 }] }
  podFailurePolicy:
    rules:
      - { action: FailIndex, onExitCodes: { containerName: main, operator: In, values: [1, 42] } }
      - { action: Ignore, onPodConditions: [{ type: DisruptionTarget }] }
  template: { spec: { restartPolicy: Never, containers: [{ name: main, image: task }] } }
---
apiVersion: batch/v1
kind: Job
metadata: { name: suspended, labels: { app: task } }
spec:
  suspend: true
  activeDeadlineSeconds: 60
  template:
    metadata: { labels: { app: task } }
    spec:
      {
        restartPolicy: OnFailure,
        nodeSelector: { zone: a },
        containers: [{ name: main, image: task }],
      }
---
apiVersion: batch/v1
kind: Job
metadata: { name: manual }
spec:
  manualSelector: true
  selector: { matchLabels: { app: task } }
  template:
    {
      metadata: { labels: { app: task } },
      spec: { restartPolicy: Never, containers: [{ name: main, image: task }] },
    }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: nightly }
spec:
  schedule: "*/15 1-5,22 ? jan-jun mon"
  timeZone: Europe/Berlin
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 60
  jobTemplate:
    metadata: { labels: { app: task } }
    spec:
      podFailurePolicy:
        {
          rules:
            [{ action: Ignore, onPodConditions: [{ type: DisruptionTarget, status: "True" }] }],
        }
      template: { spec: { restartPolicy: Never, containers: [{ name: main, image: task }] } }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: often }
spec:
  schedule: "@every 1h30m"
  jobTemplate:
    {
      spec:
        { template: { spec: { restartPolicy: Never, containers: [{ name: main, image: task }] } } },
    }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: shop }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: shop }
  minReplicas: 2
  maxReplicas: 10
  behavior:
    scaleDown:
      {
        stabilizationWindowSeconds: 60,
        selectPolicy: Min,
        policies: [{ type: Pods, value: 1, periodSeconds: 60 }],
      }
  metrics:
    - {
        type: Resource,
        resource: { name: cpu, target: { type: Utilization, averageUtilization: 50 } },
      }
    - {
        type: ContainerResource,
        containerResource:
          { name: memory, container: main, target: { type: AverageValue, averageValue: 1Gi } },
      }
    - {
        type: Pods,
        pods: { metric: { name: rate }, target: { type: AverageValue, averageValue: 1k } },
      }
    - {
        type: Object,
        object:
          {
            describedObject: { apiVersion: v1, kind: Service, name: shop },
            metric: { name: hits },
            target: { type: Value, value: 10 },
          },
      }
    - {
        type: External,
        external:
          {
            metric: { name: queue, selector: { matchLabels: { a: b } } },
            target: { type: Value, value: 30 },
          },
      }
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: { name: simple }
spec:
  {
    scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: shop },
    maxReplicas: 3,
    targetCPUUtilizationPercentage: 70,
  }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: shop }
spec:
  {
    minAvailable: 50%,
    unhealthyPodEvictionPolicy: AlwaysAllow,
    selector: { matchLabels: { app: shop } },
  }
