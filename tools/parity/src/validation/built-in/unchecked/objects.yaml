apiVersion: v1
kind: Event
metadata: { name: shop.1 }
involvedObject: { kind: Pod, name: shop, namespace: default }
firstTimestamp: "2025-01-02T03:04:05.5-01:00"
---
apiVersion: events.k8s.io/v1
kind: Event
metadata: { name: shop.2 }
regarding: { kind: Pod, name: shop, namespace: default }
eventTime: "2025-01-02T03:04:05.000001Z"
reportingController: example.com/shop
reportingInstance: a
action: Start
reason: Started
type: Normal
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: { name: shop }
spec: { priorityLevelConfiguration: { name: shop } }
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: { name: shop }
spec: { type: Limited, limited: { limitResponse: { type: Queue, queuing: {} } } }
---
apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: { name: gpu.example.com }
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: { name: gpu }
spec: { devices: { requests: [{ name: a, exactly: { deviceClassName: gpu.example.com } }] } }
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: { name: gpu }
spec:
  {
    spec:
      {
        devices:
          {
            requests:
              [{ name: a, firstAvailable: [{ name: b, deviceClassName: gpu.example.com }] }],
          },
      },
  }
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: gpus }
spec: { driver: gpu.example.com, allNodes: true, pool: { name: a, resourceSliceCount: 1 } }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: { name: data }
spec:
  attacher: csi.example.com
  nodeName: node-1
  source:
    {
      inlineVolumeSpec:
        { accessModes: [ReadWriteOnce], csi: { driver: csi.example.com, volumeHandle: a } },
    }
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: { name: node-1 }
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: { name: fast }
storageClassName: fast
capacity: 1.5Ti
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: { name: more }
spec: { cidrs: [192.0.2.0/24] }
---
apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata: { name: "2001:db8::1" }
spec: { parentRef: { resource: services, name: shop } }
