apiVersion: cases.example.com/v1
kind: Counter
metadata: { name: ledger }
spec: { seed: 9007199254740993 }
