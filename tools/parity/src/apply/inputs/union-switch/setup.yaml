apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: entrys.cases.example.com }
spec:
  group: cases.example.com
  scope: Namespaced
  names: { kind: Entry, plural: entrys }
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
              x-kubernetes-validations:
                - rule: "[has(self.a), has(self.txt)].exists_one(x, x)"
                  message: exactly one of a, txt
              properties:
                a:
                  {
                    type: object,
                    properties: { ip: { type: string }, ttl: { type: integer, default: 60 } },
                  }
                txt: { type: object, properties: { text: { type: string } } }
