apiVersion: v1
kind: ConfigMap
metadata: { name: ledger }
data:
  country: no
