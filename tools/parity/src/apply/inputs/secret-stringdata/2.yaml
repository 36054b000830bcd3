apiVersion: v1
kind: Secret
metadata: { name: ledger }
stringData: { current: aaa }
