# Uses every keyword, format and kind of rule that a CRD may have.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: widgets.example.test }
spec:
  group: example.test
  scope: Namespaced
  names: { kind: Widget, plural: widgets, shortNames: [wd], categories: [gadgets] }
  versions:
    - name: v1
      served: true
      storage: true
      additionalPrinterColumns:
        - { name: Size, type: integer, format: int32, jsonPath: .spec.size }
      selectableFields: [{ jsonPath: .spec.colour }]
      subresources:
        status: {}
        scale:
          specReplicasPath: .spec.free.replicas
          statusReplicasPath: .status.replicas
          labelSelectorPath: .spec.free.selector
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          x-kubernetes-validations:
            - { rule: "!self.metadata.name.contains('x')", message: names have no x }
          properties:
            apiVersion: { type: string }
            kind: { type: string }
            metadata:
              type: object
              properties: { name: { type: string, maxLength: 30 } }
            status:
              type: object
              maxProperties: 3
              x-kubernetes-validations:
                - { rule: "!has(self.replicas) || self.replicas < 100" }
              properties:
                replicas: { type: integer }
                phase: { type: string, enum: [Up, Down], default: Down }
                seen:
                  {
                    type: array,
                    x-kubernetes-list-type: set,
                    items: { type: string, minLength: 2 },
                  }
            spec:
              type: object
              required: [size]
              x-kubernetes-validations:
                - rule: "!has(self.limit) || self.size <= self.limit"
                  messageExpression: "'size is over the limit of ' + (self.limit < 5 ? 'a few' : 'many')"
                  fieldPath: .size
                - rule: "!has(self.tags) || !('banned' in self.tags)"
                  reason: FieldValueForbidden
                  fieldPath: ".tags['banned']"
                - { rule: has(self.colour), reason: FieldValueRequired, message: " pick a colour " }
                - { rule: self.limit != 7, messageExpression: "''", message: seven is unlucky }
                - {
                    rule: "!has(oldSelf.owner) || has(self.owner)",
                    message: owner cannot be removed,
                  }
              properties:
                size: { type: integer, format: int32, minimum: 1, maximum: 1000000 }
                limit: { type: integer, format: int64, minimum: 0, exclusiveMinimum: true }
                even: { type: integer, multipleOf: 2, maximum: 100, exclusiveMaximum: true }
                halves: { type: integer, minimum: 0.5, multipleOf: 1.5 }
                ratio:
                  { type: number, format: double, minimum: -0.5, maximum: 2500000, multipleOf: 0.1 }
                weight:
                  {
                    type: number,
                    format: float,
                    maximum: 2.5,
                    exclusiveMaximum: true,
                    multipleOf: 2,
                  }
                level: { type: integer, enum: [1, 2, 3], default: 2 }
                colour: { type: string, enum: [red, green] }
                enabled: { type: boolean, default: true }
                note: { type: string, nullable: true, default: none, minLength: 2, maxLength: 5 }
                mood: { type: string, nullable: true, enum: [calm, null] }
                code: { type: string, pattern: '^(?i)\pL+-\d{2}$', minLength: 4 }
                owner:
                  type: string
                  maxLength: 20
                  x-kubernetes-validations:
                    - { rule: self == oldSelf, message: owner is immutable }
                counter:
                  type: integer
                  x-kubernetes-validations:
                    - rule: "oldSelf.hasValue() ? self >= oldSelf.value() : self < 10"
                      optionalOldSelf: true
                    - {
                        rule: 100 / self > 0,
                        messageExpression: "1 / (self - 101) > 0 ? 'a\\nb' : 'not small'",
                      }
                port:
                  x-kubernetes-int-or-string: true
                  anyOf: [{ type: integer }, { type: string }]
                  maximum: 65535
                  maxLength: 15
                  x-kubernetes-validations:
                    - { rule: self > 0, message: ports are positive }
                hosts:
                  type: array
                  minItems: 1
                  maxItems: 4
                  x-kubernetes-list-type: set
                  items:
                    type: string
                    maxLength: 30
                    x-kubernetes-validations:
                      - { rule: self.endsWith('.test'), reason: FieldValueDuplicate }
                points:
                  type: array
                  x-kubernetes-list-type: set
                  items:
                    type: object
                    x-kubernetes-map-type: atomic
                    properties:
                      { a: { type: integer, maximum: 9 }, b: { type: number, default: 1.5 } }
                matrix:
                  type: array
                  items:
                    { type: array, maxItems: 2, items: { type: integer, default: 0, minimum: 0 } }
                routes:
                  type: array
                  maxItems: 5
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [protocol, name]
                  items:
                    type: object
                    required: [name]
                    x-kubernetes-validations:
                      - { rule: "!has(self.cost) || self.cost < 50", message: too dear }
                      - { rule: "!has(oldSelf.cost) || has(self.cost)", message: cost must stay }
                    properties:
                      name: { type: string, maxLength: 8 }
                      protocol: { type: string, default: TCP }
                      cost: { type: integer, minimum: 0 }
                      via: { type: array, items: { type: string, pattern: "^[a-z]+$" } }
                tags:
                  type: object
                  minProperties: 1
                  maxProperties: 3
                  additionalProperties:
                    type: string
                    maxLength: 6
                    x-kubernetes-validations: [{ rule: self.size() > 1 }]
                pools:
                  type: object
                  additionalProperties:
                    type: object
                    default: {}
                    properties: { count: { type: integer, default: 1, maximum: 9 } }
                sealed: { type: object, additionalProperties: false }
                open: { type: object, additionalProperties: true }
                anything: { x-kubernetes-preserve-unknown-fields: true }
                free:
                  type: object
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    known: { type: object, properties: { a: { type: integer, minimum: 0 } } }
                template:
                  type: object
                  x-kubernetes-embedded-resource: true
                  x-kubernetes-validations: [{ rule: self.kind != 'Secret' }]
                  properties:
                    data: { type: object, additionalProperties: { type: string } }
                source:
                  type: object
                  oneOf:
                    - { required: [git] }
                    - { required: [url], properties: { url: { minLength: 5 } } }
                  not: { required: [git, depth] }
                  properties:
                    git: { type: string }
                    url: { type: string }
                    depth: { type: integer }
                either:
                  type: object
                  anyOf:
                    - { required: [a], properties: { a: { maximum: 5 } } }
                    - { required: [b], properties: { b: { pattern: ^b }, a: { minimum: 3 } } }
                  allOf:
                    - { properties: { a: { minimum: 1 } } }
                    - { properties: { b: { maxLength: 4 } } }
                  properties: { a: { type: integer }, b: { type: string } }
                hidden:
                  type: object
                  x-kubernetes-embedded-resource: true
                  x-kubernetes-preserve-unknown-fields: true
                  properties:
                    metadata:
                      type: object
                      properties:
                        name: { type: string, x-kubernetes-validations: [{ rule: self == 'a' }] }
                        namespace: { type: string, x-kubernetes-validations: [{ rule: "false" }] }
                odd: { type: integer, format: uuid }
                address: { type: string, anyOf: [{ format: ipv4 }, { format: ipv6 }] }
                formats:
                  type: object
                  properties:
                    bsonobjectid: { type: string, format: bsonobjectid }
                    byte: { type: string, format: byte }
                    cidr: { type: string, format: cidr }
                    creditcard: { type: string, format: creditcard }
                    date: { type: string, format: date }
                    datetime: { type: string, format: date-time }
                    duration: { type: string, format: duration }
                    email: { type: string, format: email }
                    hexcolor: { type: string, format: hexcolor }
                    hostname: { type: string, format: hostname }
                    ipv4: { type: string, format: ipv4 }
                    ipv6: { type: string, format: ipv6 }
                    isbn: { type: string, format: isbn }
                    isbn10: { type: string, format: isbn10 }
                    isbn13: { type: string, format: isbn13 }
                    longName: { type: string, format: k8s-long-name }
                    shortName: { type: string, format: k8s-short-name }
                    mac: { type: string, format: mac }
                    password: { type: string, format: password }
                    rgbcolor: { type: string, format: rgbcolor }
                    ssn: { type: string, format: ssn }
                    unknown: { type: string, format: made-up }
                    uri: { type: string, format: uri }
                    uuid: { type: string, format: uuid }
                    uuid3: { type: string, format: uuid3 }
                    uuid4: { type: string, format: uuid4 }
                    uuid5: { type: string, format: uuid5 }
