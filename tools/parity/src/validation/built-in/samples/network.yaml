apiVersion: v1
kind: Service
metadata: { name: balanced }
spec:
  type: LoadBalancer
  selector: { app: shop }
  externalTrafficPolicy: Local
  loadBalancerClass: example.com/internal
  loadBalancerSourceRanges: [192.0.2.0/24]
  sessionAffinity: ClientIP
  trafficDistribution: PreferClose
  ports:
    [
      { name: http, port: 80, targetPort: web, appProtocol: http },
      { name: dns, port: 53, protocol: UDP },
    ]
---
apiVersion: v1
kind: Service
metadata: { name: node-port }
spec:
  {
    type: NodePort,
    externalIPs: [192.0.2.7],
    ipFamilyPolicy: PreferDualStack,
    ipFamilies: [IPv4],
    ports: [{ port: 80 }],
  }
---
apiVersion: v1
kind: Service
metadata: { name: headless }
spec: { clusterIP: None }
---
apiVersion: v1
kind: Service
metadata: { name: external }
spec: { type: ExternalName, externalName: db.example.test. }
---
apiVersion: v1
kind: Endpoints
metadata: { name: db }
subsets:
  - addresses: [{ ip: 192.0.2.1, hostname: a, nodeName: node-1 }]
    notReadyAddresses: [{ ip: 192.0.2.2 }]
    ports: [{ name: sql, port: 5432 }, { name: web, port: 80, appProtocol: http }]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: db }
addressType: IPv4
endpoints: [{ addresses: [192.0.2.1], hostname: a, nodeName: node-1, conditions: { ready: true } }]
ports: [{ port: 5432 }, { name: web, port: 80, protocol: TCP, appProtocol: http }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: shop, annotations: { kubernetes.io/ingress.class: edge } }
spec:
  ingressClassName: edge
  defaultBackend: { resource: { apiGroup: example.com, kind: Bucket, name: static } }
  tls: [{ hosts: [shop.example, "*.shop.example"], secretName: shop }]
  rules:
    - host: "*.shop.example"
      http:
        paths:
          - {
              path: /a,
              pathType: Prefix,
              backend: { service: { name: shop, port: { number: 80 } } },
            }
          - {
              path: /b,
              pathType: ImplementationSpecific,
              backend: { service: { name: shop, port: { name: http } } },
            }
    - host: shop.example
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: edge }
spec:
  controller: example.com/edge
  parameters:
    { apiGroup: example.com, kind: Settings, name: edge, scope: Namespace, namespace: edge }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: shop }
spec:
  podSelector: { matchLabels: { app: shop } }
  ingress:
    - ports: [{ port: http }, { port: 8000, endPort: 8100, protocol: UDP }]
      from:
        [
          { podSelector: {}, namespaceSelector: { matchLabels: { env: prod } } },
          { ipBlock: { cidr: 10.0.0.0/8, except: [10.1.0.0/16] } },
        ]
  egress: [{ to: [{ ipBlock: { cidr: "2001:db8::/32", except: ["2001:db8:1::/48"] } }] }]
