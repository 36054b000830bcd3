apiVersion: example.test/v1
kind: Widget
metadata:
  name: sample
  labels: { app: sample }
  annotations: { example.test/note: text }
  ownerReferences: [{ apiVersion: v1, kind: Pod, name: owner, uid: "1", controller: true }]
  finalizers: [example.test/keep]
spec:
  size: 3
  limit: 10
  even: 4
  ratio: 0.3
  weight: 0
  level: 1
  colour: red
  enabled: false
  note: hello
  mood: calm
  code: éa-12
  owner: ann
  counter: 5
  port: 80
  hosts: [a.test, b.test]
  points: [{ a: 1, b: 2 }, { a: 2 }]
  matrix: [[1, 2], [3]]
  routes:
    - { name: web, cost: 3, via: [a, b] }
    - { name: web, protocol: UDP }
  tags: { team: core, a.b/c: dots }
  pools: { small: { count: 2 }, large: {} }
  sealed: {}
  open: { a: 1, b: {} }
  anything: [{ a: { b: null } }]
  free: { replicas: 2, selector: app=a, known: { a: 1 }, other: { deep: [1] } }
  template:
    apiVersion: v1
    kind: ConfigMap
    metadata: { name: inner, namespace: shop, labels: { a: b } }
    data: { key: value }
  source: { url: "https://a.test", depth: 1 }
  either: { a: 4, b: bee }
  hidden: { apiVersion: v1, kind: Pod, metadata: { name: a, namespace: b } }
  odd: 1
  address: 10.0.0.1
  formats:
    bsonobjectid: 507f1f77bcf86cd799439011
    byte: aGVsbG8=
    cidr: 10.0.0.0/8
    creditcard: 4111 1111 1111 1111
    date: "2024-02-29"
    datetime: "2024-02-29T23:59:59.5+01:00"
    duration: 1h30m
    email: Ann <ann.b@example.test>
    hexcolor: "#a0b1c2"
    hostname: a-b.example.test
    ipv4: 192.168.0.255
    ipv6: "2001:db8::ffff:1.2.3.4"
    isbn: 0-306-40615-2
    isbn10: 080442957X
    isbn13: 978-0-306-40615-7
    longName: a-b.c
    shortName: a-b
    mac: "00:1a:2b:3c:4d:5e"
    password: anything
    rgbcolor: rgb(0, 128,255)
    ssn: 123-45-6789
    unknown: anything
    uri: https://user@a.test:8443/p%20q?x=1#f
    uuid: 123e4567-e89b-12d3-a456-426614174000
    uuid3: a3bb189e-8bf9-3888-9912-ace4e6543002
    uuid4: 9b1deb4d-3b7d-4bad-9bdd-2b0d7b3dcb6d
    uuid5: 74738ff5-5367-5958-9aee-98fffdcd1876
status: { replicas: 1, phase: Up, seen: [aa, bb] }
