apiVersion: v1
kind: ConfigMap
metadata: { name: ledger }
data:
  on: "push"
  x: "3"
  n: "4"
  010: "ten"
