apiVersion: cases.example.com/v1
kind: Entry
metadata: { name: ledger }
spec: { txt: { text: hello } }
