# The CRD in ../backups refuses this: a Backup has one destination.
apiVersion: example.test/v1
kind: Backup
metadata:
  name: both
spec:
  bucket:
    name: web-backups
  volume:
    claimName: spare-disk
