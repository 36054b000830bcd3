import * as E from "fp-ts/lib/Either.js";
import {
  type FieldError,
  fieldError,
  formatFieldError,
  joinMessages,
} from "../errors/field-error.js";
import { KubeError } from "../errors/kube-error.js";
import { getKey } from "../json/value.js";
import { checkLabelValue, checkQualifiedName } from "../names/names.js";
import { compareCodePoints } from "../serialization/json/write.js";

/** How a {@link LabelRequirement} tests its label. `!` asks that it be absent. */
export type LabelOperator = "=" | "!=" | "in" | "notin" | "exists" | "!" | ">" | "<";

/** One condition of a label selector. A selector is a list of them, all of which must hold. */
export interface LabelRequirement {
  readonly key: string;
  readonly operator: LabelOperator;
  readonly values: readonly string[];
}

/**
 * Whether labels meet every requirement. An empty selector matches everything.
 *
 * @example
 * matchesLabels(unwrap(parseLabelSelector("app=web,!canary")), { app: "web" }); // true
 */
export function matchesLabels(
  selector: readonly LabelRequirement[],
  labels: Readonly<Record<string, string | undefined>> | undefined,
): boolean {
  return selector.every((requirement) => meets(requirement, getKey(labels ?? {}, requirement.key)));
}

function meets({ operator, values }: LabelRequirement, value: string | undefined): boolean {
  if (typeof value !== "string") return ["!", "!=", "notin"].includes(operator);
  switch (operator) {
    case "=":
    case "in":
      return values.includes(value);
    case "!=":
    case "notin":
      return !values.includes(value);
    case "exists":
    case "!":
      return operator === "exists";
    default: {
      const [actual, bound] = [toInt64(value), toInt64(values[0] ?? "")];
      if (actual === undefined || bound === undefined) return false;
      return operator === ">" ? actual > bound : actual < bound;
    }
  }
}

function toInt64(text: string): bigint | undefined {
  if (!/^[-+]?\d+$/.test(text)) return undefined;
  const value = BigInt(text);
  return BigInt.asIntN(64, value) === value ? value : undefined;
}

/**
 * The text of a selector, as `-l` and list requests take it. Keys and values come out sorted.
 *
 * @example
 * formatLabelSelector(unwrap(fromLabelSelector({ matchLabels: { app: "web" } }))); // "app=web"
 */
export function formatLabelSelector(selector: readonly LabelRequirement[]): string {
  return selector
    .toSorted((left, right) => compareCodePoints(left.key, right.key))
    .map(({ key, operator, values }) => {
      if (operator === "exists") return key;
      if (operator === "!") return `!${key}`;
      const list = values.toSorted(compareCodePoints).join(",");
      const isSet = operator === "in" || operator === "notin";
      return isSet ? `${key} ${operator} (${list})` : `${key}${operator}${list}`;
    })
    .join(",");
}

/** The fault of a label key, if it has one. */
export function checkKey(field: string, key: string): FieldError[] {
  return invalid(field, key, checkQualifiedName(key));
}

/** Gives back a requirement that the server would accept. */
export function checkRequirement(
  requirement: LabelRequirement,
): E.Either<KubeError, LabelRequirement> {
  const { key, operator, values } = requirement;
  const isOrdering = operator === ">" || operator === "<";
  const notInteger = "for 'Gt', 'Lt' operators, the value must be an integer";
  const fieldErrors = [
    ...checkKey("key", key),
    ...checkCount(requirement),
    ...values.flatMap((value, index) => [
      ...invalid(
        `values[${index}]`,
        value,
        isOrdering && toInt64(value) === undefined ? [notInteger] : [],
      ),
      ...invalid(`values[${index}][${key}]`, value, checkLabelValue(value)),
    ]),
  ];
  if (fieldErrors.length === 0) return E.right(requirement);
  const message = joinMessages(fieldErrors.map(formatFieldError));
  return E.left(new KubeError("BadRequest", message, { fieldErrors }));
}

function checkCount({ operator, values }: LabelRequirement): FieldError[] {
  if ((operator === "in" || operator === "notin") && values.length === 0) {
    const detail = "for 'in', 'notin' operators, values set can't be empty";
    return [fieldError.invalid("values", null, detail)];
  }
  if ((operator === "exists" || operator === "!") && values.length > 0) {
    const detail = "values set must be empty for exists and does not exist";
    return [fieldError.invalid("values", [...values], detail)];
  }
  return [];
}

function invalid(field: string, value: string, faults: readonly string[]): FieldError[] {
  return faults.length === 0 ? [] : [fieldError.invalid(field, value, faults.join("; "))];
}
