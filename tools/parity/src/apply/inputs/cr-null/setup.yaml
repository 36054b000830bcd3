apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: quotas.cases.example.com }
spec:
  group: cases.example.com
  scope: Namespaced
  names: { kind: Quota, plural: quotas }
  versions:
    - name: v1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                ceiling: { type: integer, nullable: true, default: 10 }
