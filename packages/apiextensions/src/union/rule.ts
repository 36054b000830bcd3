import type { Schema, ValidationRule } from "@kubets/apimachinery";
import { escapeFieldName, unescapeFieldName } from "@kubets/cel/field-names";

/** Fields of one object, of which no two may be set. */
export interface Union {
  readonly members: readonly string[];
  /** At most one, rather than exactly one. */
  readonly allowsNone: boolean;
}

/** What is wrong when the rule fails. `parent` is the object's path, where that is known. */
export function unionMessage({ members, allowsNone }: Union, parent = ""): string {
  const paths = members.map((member) => (parent === "" ? member : `${parent}.${member}`));
  const last = paths.pop();
  const others =
    paths.length > 1 ? `${paths.join(", ")}, or ` : paths.map((path) => `${path} or `).join("");
  return allowsNone
    ? `At most one of ${others}${last} may be set`
    : `Exactly one of ${others}${last} must be set`;
}

function presenceTests({ members }: Union): string[] {
  return members.map((member) => `has(self.${escapeFieldName(member)})`);
}

export function unionRule(union: Union, parent?: string): ValidationRule {
  const test = union.allowsNone ? "filter(x, x).size() <= 1" : "exists_one(x, x)";
  return {
    rule: `[${presenceTests(union).join(", ")}].${test}`,
    message: unionMessage(union, parent),
  };
}

/** The same test at a fraction of the estimated cost, for a place where it may run a million times. */
export function cheapUnionRule(union: Union, parent: string): ValidationRule {
  const count = presenceTests(union)
    .map((test) => `(${test} ? 1 : 0)`)
    .join(" + ");
  return {
    rule: `${count} ${union.allowsNone ? "<=" : "=="} 1`,
    message: unionMessage(union, parent),
  };
}

/** The union that {@link unionRule} wrote a rule for, if it did. */
export function unionOfRule({ rule, message }: ValidationRule): Union | undefined {
  const members = Array.from(rule.matchAll(/has\(self\.(\w+)\)/g), ([, name = ""]) =>
    unescapeFieldName(name),
  );
  const union = { members, allowsNone: rule.endsWith("<= 1") };
  const written = unionRule(union);
  return written.rule === rule && written.message === message ? union : undefined;
}

/** The keywords that enforce a union: a rule, or OpenAPI's `oneOf` where no rule can name a member. */
export function unionKeywords(union: Union): Schema {
  if (union.members.every((member) => escapeFieldName(member) !== undefined)) {
    return { "x-kubernetes-validations": [unionRule(union)] };
  }
  const branches = union.members.map((member) => ({ required: [member] }));
  return {
    allOf: [{ oneOf: union.allowsNone ? [...branches, { not: { anyOf: branches } }] : branches }],
  };
}
