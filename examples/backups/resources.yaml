apiVersion: example.test/v1
kind: Backup
metadata:
  name: nightly
spec:
  bucket:
    name: web-backups
---
apiVersion: example.test/v1
kind: Backup
metadata:
  name: offsite
spec:
  ssh:
    host: vault.example.test
