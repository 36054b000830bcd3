apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: data }
spec:
  accessModes: [ReadWriteOncePod]
  storageClassName: fast
  volumeAttributesClassName: gold
  selector: { matchLabels: { disk: ssd } }
  resources: { requests: { storage: 10Gi } }
  dataSource: { apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: before }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: populated }
spec:
  accessModes: [ReadWriteOnce, ReadOnlyMany]
  volumeMode: Block
  resources: { requests: { storage: 1Gi } }
  dataSourceRef: { apiGroup: example.com, kind: Image, name: base }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: local }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 10Gi }
  storageClassName: fast
  local: { path: /mnt/a }
  nodeAffinity:
    {
      required:
        { nodeSelectorTerms: [{ matchExpressions: [{ key: host, operator: In, values: [a] }] }] },
    }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: csi }
spec:
  accessModes: [ReadWriteMany]
  capacity: { storage: 1Ti }
  persistentVolumeReclaimPolicy: Delete
  volumeAttributesClassName: gold
  csi:
    {
      driver: csi.example.com,
      volumeHandle: a,
      nodePublishSecretRef: { name: a, namespace: a },
      controllerExpandSecretRef: { name: a, namespace: a },
    }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: iscsi }
spec:
  accessModes: [ReadWriteOnce]
  capacity: { storage: 1Gi }
  iscsi:
    {
      targetPortal: "192.0.2.1:3260",
      iqn: "iqn.2001-04.com.example:a",
      lun: 0,
      secretRef: { name: a },
      initiatorName: "iqn.2001-04.com.example:b",
    }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: fast }
provisioner: csi.example.com
parameters: { type: ssd }
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
allowedTopologies: [{ matchLabelExpressions: [{ key: zone, values: [a, b] }] }]
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: { name: gold }
driverName: csi.example.com
parameters: { iops: "5000" }
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: { name: csi.example.com }
spec:
  {
    fsGroupPolicy: File,
    volumeLifecycleModes: [Ephemeral],
    tokenRequests: [{ audience: a, expirationSeconds: 600 }],
  }
