const text = (maxLength = 40) => ({ type: "string", maxLength });
const integer = { type: "integer" };
const list = (items, more = {}) => ({ type: "array", maxItems: 7, items, ...more });
const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const map = (values) => ({ type: "object", maxProperties: 9, additionalProperties: values });

const port = object(
  {
    name: text(15),
    number: integer,
    tags: list(text(100), { maxItems: 3 }),
    peers: list(text(30), { maxItems: 50 }),
  },
  { required: ["name"] },
);
const pair = object({
  set: list(integer, { "x-kubernetes-list-type": "set" }),
  keyed: list(port, { "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["name"] }),
  maybe: { ...text(), nullable: true },
  free: { type: "object", "x-kubernetes-preserve-unknown-fields": true },
});

/** The schema of `self` in the comparisons with a real server. */
export const schema = object({
  s: text(),
  long: text(500),
  absent: text(),
  i: integer,
  big: integer,
  d: { type: "number" },
  b: { type: "boolean" },
  choice: { type: "string", enum: ["one", "a rather long choice"] },
  either: { "x-kubernetes-int-or-string": true, maxLength: 30 },
  bytes: { type: "string", format: "byte", maxLength: 64 },
  wait: { type: "string", format: "duration" },
  day: { type: "string", format: "date" },
  time: { type: "string", format: "date-time" },
  nothing: { ...text(), nullable: true },
  namespace: text(),
  "a-b.c/d": integer,
  a__b: integer,
  ["__proto__"]: integer,
  constructor: integer,
  words: list(text(20)),
  numbers: list(integer),
  none: list({ type: "number" }),
  gaps: list({ ...integer, nullable: true }),
  labels: map(text(63)),
  ports: list(port),
  pairs: list(pair),
  nested: object({ inner: object({ value: integer }), other: object({ value: integer }) }),
  embedded: {
    type: "object",
    "x-kubernetes-embedded-resource": true,
    "x-kubernetes-preserve-unknown-fields": true,
  },
});

const http = { name: "http", number: 80, tags: ["a"], peers: ["x", "y"] };
const dns = { name: "dns", number: 53, tags: [], peers: [] };

export const sample = {
  s: "héllo wörld 😀!",
  long: "The quick brown fox jumps over the lazy dog. ".repeat(4),
  i: 7,
  big: 9007199254740993n,
  d: 2.5,
  b: true,
  choice: "one",
  either: "50%",
  bytes: "aGVsbG8=",
  wait: "1d2h",
  day: "2024-02-29",
  time: "2024-03-10T01:02:03.5+05:30",
  nothing: null,
  namespace: "shop",
  "a-b.c/d": 1,
  a__b: 2,
  ["__proto__"]: 3,
  words: ["pear", "apple", "a longer fruit name"],
  numbers: [3, 1, 2],
  none: [],
  gaps: [1, null],
  labels: { app: "shop", ["__proto__"]: "own" },
  ports: [http, dns],
  pairs: [
    { set: [1, 2], keyed: [http, dns], free: { a: 1 } },
    { set: [2, 1], keyed: [dns, http], free: { a: 1 } },
    { set: [3, 2], keyed: [{ ...dns, number: 54 }], free: { a: 2 }, maybe: null },
  ],
  nested: { inner: { value: 1 } },
  embedded: { apiVersion: "v1", kind: "Pod", metadata: { name: "one" } },
};
