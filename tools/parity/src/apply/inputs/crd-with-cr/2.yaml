apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: badges.cases.example.com }
spec:
  group: cases.example.com
  scope: Namespaced
  names: { kind: Badge, plural: badges }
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
                colour: { type: string }
---
apiVersion: cases.example.com/v1
kind: Badge
metadata: { name: ledger }
spec: { colour: teal }
