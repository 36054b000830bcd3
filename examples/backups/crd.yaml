# A union: a Backup goes to exactly one of a bucket, a volume or an SSH host.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: backups.example.test
spec:
  group: example.test
  scope: Namespaced
  names:
    kind: Backup
    plural: backups
    singular: backup
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns:
        - name: Bucket
          type: string
          jsonPath: .spec.bucket.name
        - name: Volume
          type: string
          jsonPath: .spec.volume.claimName
        - name: SSH
          type: string
          jsonPath: .spec.ssh.host
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              x-kubernetes-validations:
                - rule: "[has(self.bucket), has(self.volume), has(self.ssh)].exists_one(x, x)"
                  message: Exactly one of spec.bucket, spec.volume, or spec.ssh must be set
              properties:
                bucket:
                  type: object
                  required: [name]
                  properties:
                    name: { type: string, maxLength: 63 }
                volume:
                  type: object
                  required: [claimName]
                  properties:
                    claimName: { type: string, maxLength: 253 }
                ssh:
                  type: object
                  required: [host]
                  properties:
                    host: { type: string, maxLength: 253 }
                    port: { type: integer, format: int32, minimum: 1, maximum: 65535, default: 22 }
