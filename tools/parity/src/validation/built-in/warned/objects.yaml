apiVersion: apps/v1
kind: Deployment
metadata: {name: w}
spec:
  selector: {matchLabels: {a: b}}
  template:
    metadata:
      labels: {a: b}
      annotations:
        seccomp.security.alpha.kubernetes.io/pod: runtime/default
        container.seccomp.security.alpha.kubernetes.io/a: runtime/default
        container.seccomp.security.alpha.kubernetes.io/nope: runtime/default
        container.apparmor.security.beta.kubernetes.io/a: runtime/default
        scheduler.alpha.kubernetes.io/critical-pod: ""
        security.alpha.kubernetes.io/sysctls: "a=b"
        security.alpha.kubernetes.io/unsafe-sysctls: "a=b"
    spec:
      nodeSelector: {node-role.kubernetes.io/master: "", beta.kubernetes.io/os: linux}
      tolerations: [{key: node-role.kubernetes.io/master}]
      imagePullSecrets: [{name: a}, {name: a}, {name: ""}, {name: ""}]
      hostAliases: [{ip: 1.1.1.1, hostnames: [a]}, {ip: 1.1.1.1, hostnames: [b]}]
      topologySpreadConstraints: [{maxSkew: 1, topologyKey: failure-domain.beta.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule}]
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: beta.kubernetes.io/arch, operator: Exists},{key: node-role.kubernetes.io/master, operator: Exists}]}]}
          preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: beta.kubernetes.io/arch, operator: Exists}]}}]
        podAffinity:
          requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: beta.kubernetes.io/arch}]
          preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: {topologyKey: beta.kubernetes.io/arch}}]
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: a}]
      containers:
      - {name: a, image: a, ports: [{containerPort: 80, name: x}, {containerPort: 80, name: x2}]}
      - {name: b, image: a, ports: [{containerPort: 80, protocol: UDP, name: x}]}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: profiles}
spec:
  selector: {matchLabels: {a: b}}
  template:
    metadata:
      labels: {a: b}
      annotations:
        seccomp.security.alpha.kubernetes.io/pod: runtime/default
        container.seccomp.security.alpha.kubernetes.io/a: runtime/default
        container.seccomp.security.alpha.kubernetes.io/b: runtime/default
        container.apparmor.security.beta.kubernetes.io/a: runtime/default
        container.apparmor.security.beta.kubernetes.io/b: runtime/default
    spec:
      securityContext: {seccompProfile: {type: RuntimeDefault}, appArmorProfile: {type: RuntimeDefault}}
      containers:
      - {name: a, image: a, securityContext: {seccompProfile: {type: RuntimeDefault}, appArmorProfile: {type: RuntimeDefault}}}
      - {name: b, image: a}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: {name: i, annotations: {kubernetes.io/ingress.class: nginx}}
spec: {rules: [{http: {paths: [{path: /a, pathType: Prefix, backend: {service: {name: a, port: {number: 1}}}}]}}]}
---
apiVersion: v1
kind: Service
metadata: {name: s, annotations: {service.kubernetes.io/topology-aware-hints: auto}}
spec: {ports: [{port: 1}]}
