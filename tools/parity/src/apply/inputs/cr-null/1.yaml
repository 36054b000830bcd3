apiVersion: cases.example.com/v1
kind: Quota
metadata: { name: ledger }
spec: { ceiling: 5 }
