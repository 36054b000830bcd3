import { fieldError, type Schema } from "@kubets/apimachinery";
import type { Verdict } from "./verdict.js";

/** Checks `anyOf`, `oneOf`, `allOf` and `not`. `attempt` checks the value against one branch. */
export function checkAlternatives(
  { anyOf, oneOf, allOf, not }: Schema,
  path: string,
  verdict: Verdict,
  attempt: (branch: Schema) => Verdict,
): void {
  const refuse = (demand: string): void => {
    // The server attaches these to no field, and names the place in the text.
    verdict.errors.push(fieldError.invalid("", "", `${JSON.stringify(path)} must ${demand}`));
  };
  const adopt = (branch: Verdict | undefined): void => {
    for (const error of branch?.errors ?? []) verdict.errors.push(error);
    verdict.score += branch?.score ?? 0;
  };

  if (anyOf?.length) {
    const branches = anyOf.map(attempt);
    const fitting = branches.find(fits);
    if (!fitting) refuse("validate at least one schema (anyOf)");
    adopt(fitting ?? nearest(branches));
  }
  if (oneOf?.length) {
    const branches = oneOf.map(attempt);
    const fitting = branches.filter(fits);
    const found = fitting.length === 0 ? "none valid" : `${fitting.length} valid alternatives`;
    if (fitting.length !== 1) refuse(`validate one and only one schema (oneOf). Found ${found}`);
    if (fitting.length <= 1) adopt(fitting[0] ?? nearest(branches));
  }
  if (allOf?.length) {
    const branches = allOf.map(attempt);
    branches.forEach(adopt);
    const remark = branches.some(fits) ? "" : ". None validated";
    if (!branches.every(fits)) refuse(`validate all the schemas (allOf)${remark}`);
  }
  if (not && fits(attempt(not))) refuse("not validate the schema (not)");
}

function fits(branch: Verdict): boolean {
  return branch.errors.length === 0;
}

function nearest(branches: readonly Verdict[]): Verdict {
  return branches.reduce((best, branch) => (branch.score > best.score ? branch : best));
}
