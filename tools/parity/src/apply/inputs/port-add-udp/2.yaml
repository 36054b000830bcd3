apiVersion: v1
kind: Service
metadata: { name: ledger }
spec:
  ports:
    - { name: syslog-tcp, port: 514, protocol: TCP }
    - { name: syslog-udp, port: 514, protocol: UDP }
