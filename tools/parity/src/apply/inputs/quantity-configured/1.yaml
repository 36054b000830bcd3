apiVersion: apps/v1
kind: Deployment
metadata: { name: ledger }
spec:
  selector: { matchLabels: { app: ledger } }
  template:
    metadata: { labels: { app: ledger } }
    spec:
      containers:
        - name: api
          image: ledger:1
          resources: { requests: { cpu: 1000m, memory: 0.5Gi } }
