apiVersion: v1
kind: Namespace
metadata: { name: not-yet }
---
apiVersion: v1
kind: ConfigMap
metadata: { name: ledger, namespace: not-yet }
data: { k: v }
