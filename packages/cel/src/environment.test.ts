import { unwrap } from "@kubets/apimachinery";
import { describe, expect, it } from "vitest";
import { createEnvironment } from "./index.js";
import { escapeFieldName, unescapeFieldName } from "./schema/escape.js";
import { sample, schema } from "./testing/sample.js";

const compile = (expression, self = schema, options = {}) =>
  createEnvironment({ self, ...options }).compile(expression);
const run = (expression, options) =>
  unwrap(compile(expression)).evaluate({ self: sample }, options);
const text = { type: "string" };

describe("a program", () => {
  it("gives plain data", () => {
    expect(
      run("{'n': dyn(self.big + 2), 'b': dyn(b'hi'), 't': dyn(self.day), 'o': dyn(self.?absent)}")
        .value,
    ).toEqual({
      n: 9007199254740995n,
      b: "aGk=",
      t: "2024-02-29T00:00:00Z",
      o: null,
    });
  });

  it("knows its type, and whether it is a transition rule", () => {
    expect(unwrap(compile("self.words"))).toMatchObject({
      resultType: "list(string)",
      usesOldSelf: false,
    });
    expect(unwrap(compile("self == oldSelf")).usesOldSelf).toBe(true);
    expect(unwrap(compile("[1].all(oldSelf, oldSelf > 0)")).usesOldSelf).toBe(false);
  });

  it("makes oldSelf an optional on request", () => {
    const program = unwrap(compile("oldSelf.orValue('none')", text, { optionalOldSelf: true }));
    expect(program.evaluate({ self: "a" }).value).toBe("none");
    expect(program.evaluate({ self: "a", oldSelf: "b" }).value).toBe("b");
  });

  it("sees the name of a resource, and no more of its metadata", () => {
    const root = (expression) => compile(expression, { type: "object" }, { isResourceRoot: true });
    const self = { kind: "Pod", metadata: { name: "web", labels: {} } };
    expect(unwrap(root("self.kind + self.metadata.name")).evaluate({ self }).value).toBe("Podweb");
    expect(root("self.metadata.labels").left.message).toContain("undefined field 'labels'");
  });

  it("cannot name a value that has no type", () => {
    const environment = createEnvironment({
      self: { "x-kubernetes-preserve-unknown-fields": true },
    });
    expect(environment.typed).toBe(false);
    expect(environment.compile("self == 1").left.message).toContain(
      "undeclared reference to 'self'",
    );
  });

  it("treats __proto__ and constructor as ordinary keys", () => {
    expect(run("[self.labels['__proto__'], {'__proto__': 'x'}.__proto__]").value).toEqual([
      "own",
      "x",
    ]);
    expect(run("self.labels.constructor").error.message).toBe("no such key: constructor");
    expect(Object.keys(run("{'__proto__': {'a': 1}}").value)).toEqual(["__proto__"]);
    expect(compile("constructor(1)").left.message).toContain("undeclared reference");
  });

  it("names the fields whose size it had to guess", () => {
    const self = {
      type: "object",
      properties: { "the-hosts": { type: "array", items: text }, other: text },
    };
    const program = unwrap(
      compile("has(self.other) && self.the__dash__hosts.all(h, h.matches('^a$'))", self),
    );
    expect(program.estimateCost().unbounded).toEqual([
      { path: ["the-hosts", "*"], keyword: "maxLength" },
      { path: ["the-hosts"], keyword: "maxItems" },
    ]);
  });
});

describe("limits", () => {
  const digits = "[0,1,2,3,4,5,6,7,8,9]";

  it.each([
    ["length", `'${"a".repeat(100_000)}'`, "code point size exceeds limit"],
    ["brackets", `${"(".repeat(40_000)}1${")".repeat(40_000)}`, "recursion limit exceeded: 250"],
    ["a chain of operators", `1${"+1".repeat(40_000)}`, "max recursion depth exceeded"],
    ["a chain of selections", `self${".a".repeat(40_000)}`, "max recursion depth exceeded"],
    ["macros that double", `self.?i${".optMap(x, x)".repeat(60)}`, "macros expand to more than"],
    ["types that double", `[1]${".map(x, {x: x})".repeat(60)}`, "types are too complex"],
  ])("refuses too much of %s", (_, expression, message) => {
    expect(compile(expression).left.message).toContain(message);
  });

  it("takes a long chain of conditions, and the deepest nesting allowed", () => {
    expect(run(Array(5000).fill("self.b").join(" && ")).value).toBe(true);
    expect(run(`${"[1].all(x, ".repeat(120)}true${")".repeat(120)}`).value).toBe(true);
  });

  it("stops at the budget, which `||` cannot absorb", () => {
    const { error, cost } = run(`${`${digits}.all(x, `.repeat(12)}true${")".repeat(12)} || true`, {
      costLimit: 5000,
    });
    expect(error.kind).toBe("costLimit");
    expect(cost).toBeLessThan(5010);
  });

  it.each([
    ["a list", `[[1]]${".map(x, x + x)".repeat(40)}.size()`],
    ["a string", `[self.long]${".map(x, x.replace('', x))".repeat(4)}.size()`],
    [
      "a shared value that is compared",
      `[dyn(1)]${".map(x, dyn([x, x]))".repeat(50)}.all(x, x == x)`,
    ],
    ["a shared value that is returned", `[dyn(1)]${".map(x, dyn([x, x]))".repeat(50)}`],
    [
      "a shared value that is formatted",
      `'%s'.format([dyn(1)]${".map(x, dyn([x, x]))".repeat(50)})`,
    ],
  ])("does not let %s grow without end", (_, expression) => {
    expect(run(expression).error).toBeDefined();
  });

  it("matches in linear time", () => {
    const program = unwrap(compile("self.matches('^(a+)+$')", text));
    expect(program.evaluate({ self: `${"a".repeat(100_000)}!` }).value).toBe(false);
  });
});

it.each([
  ["namespace", "__namespace__"],
  ["a.b-c/d__e", "a__dot__b__dash__c__slash__d__underscores__e"],
  ["__in__", "__underscores__in__underscores__"],
  ["1st", undefined],
  ["a b", undefined],
])("escapes the field name %s", (name, escaped) => {
  expect(escapeFieldName(name)).toBe(escaped);
  if (escaped) expect(unescapeFieldName(escaped)).toBe(name);
});
