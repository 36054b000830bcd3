apiVersion: cases.example.com/v1
kind: Entry
metadata: { name: ledger }
spec: { a: { ip: 192.0.2.7 } }
