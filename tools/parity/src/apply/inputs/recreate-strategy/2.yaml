apiVersion: apps/v1
kind: Deployment
metadata: { name: ledger }
spec:
  strategy: { type: Recreate }
  selector: { matchLabels: { app: ledger } }
  template:
    metadata: { labels: { app: ledger } }
    spec:
      containers:
        - name: api
          image: ledger:1
