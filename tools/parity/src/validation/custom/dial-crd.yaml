# Small, so that mutations often land outside the schema. It is only ever sent as a dry run.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: dials.test.k8s.io
  annotations: { api-approved.kubernetes.io: "https://example.test/1" }
spec:
  group: test.k8s.io
  scope: Cluster
  names: { kind: Dial, listKind: DialList, plural: dials, singular: dial, shortNames: [dl] }
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1, v2]
      clientConfig: { url: "https://127.0.0.1:1/convert" }
  versions:
    - name: v1
      served: true
      storage: true
      selectableFields: [{ jsonPath: .spec.name }, { jsonPath: .spec.count }]
      subresources:
        status: {}
        scale: { specReplicasPath: .spec.count, statusReplicasPath: .status.count }
      schema:
        openAPIV3Schema:
          type: object
          properties:
            metadata: { type: object }
            spec:
              type: object
              default: { name: a }
              x-kubernetes-validations:
                - rule: "!has(self.hosts) || self.hosts.all(h, h.matches('^[a-z]+[.]internal$'))"
                  messageExpression: "'not for ' + self.name"
              properties:
                name: { type: string, maxLength: 20 }
                count: { type: integer }
                hosts:
                  type: array
                  maxItems: 50
                  items:
                    type: string
                    maxLength: 253
                    x-kubernetes-validations: [{ rule: self.contains('internal') }]
                loose:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    level: { type: integer, x-kubernetes-validations: [{ rule: self > 0 }] }
                inner:
                  type: object
                  x-kubernetes-embedded-resource: true
                  properties:
                    kind: { type: string, default: Pod }
                    metadata:
                      type: object
                      properties: { name: { type: string, default: inner } }
    - name: v2
      served: true
      storage: false
      deprecated: true
      deprecationWarning: use v1
      additionalPrinterColumns: [{ name: Age, type: date, jsonPath: .metadata.creationTimestamp }]
      schema:
        openAPIV3Schema:
          type: object
          anyOf: [{ properties: { spec: { minProperties: 1 } } }]
          properties:
            spec: { type: object, x-kubernetes-preserve-unknown-fields: true }
