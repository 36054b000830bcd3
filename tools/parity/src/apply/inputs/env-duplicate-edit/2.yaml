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
            - { name: ZONE, value: "north" }
            - { name: TIER, value: "tin" }
            - { name: ZONE, value: "south" }
