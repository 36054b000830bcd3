apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: ledger }
spec:
  podSelector: {}
  policyTypes: [Ingress]
  ingress: []
