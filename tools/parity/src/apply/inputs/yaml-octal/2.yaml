apiVersion: apps/v1
kind: Deployment
metadata: { name: ledger }
spec:
  selector: { matchLabels: { app: ledger } }
  template:
    metadata: { labels: { app: ledger } }
    spec:
      volumes:
        - name: key
          secret:
            secretName: key
            defaultMode: 0089
      containers:
        - name: api
          image: ledger:1
