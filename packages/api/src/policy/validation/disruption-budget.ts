import { all, fields, must, oneOf } from "../../checks/combinators.js";
import type { Check } from "../../checks/field.js";
import { labelSelector } from "../../checks/labels.js";
import { share } from "../../checks/percent.js";
import type { PodDisruptionBudgetSpec } from "../v1.gen.js";

export const disruptionBudgetSpec: Check<PodDisruptionBudgetSpec> = all(
  must(
    ({ minAvailable, maxUnavailable }) =>
      minAvailable === undefined || maxUnavailable === undefined,
    "minAvailable and maxUnavailable cannot be both set",
  ),
  fields({
    minAvailable: share,
    maxUnavailable: share,
    selector: labelSelector,
    unhealthyPodEvictionPolicy: oneOf("AlwaysAllow", "IfHealthyBudget"),
  }),
);
