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
          env:
            - { name: ZONE, value: "east" }
            - { name: TIER, value: "gold" }
            - { name: ZONE, value: "west" }
