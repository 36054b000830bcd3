import {
  formatLabelSelector,
  fromLabelSelector,
  type KubeError,
  parseLabelSelector,
  toLabelSelector,
} from "@kubets/apimachinery";
import * as E from "fp-ts/lib/Either.js";
import { pipe } from "fp-ts/lib/function.js";
import type * as autoscaling from "../../autoscaling/v1.gen.js";
import type { Conversion } from "../../installing/group.js";
import type * as v1beta1 from "../v1beta1.gen.js";

/** The old versions give a selector twice: as text, and as a map where it is that simple. */
export const scale: Conversion<Omit<v1beta1.Scale, "apiVersion">, autoscaling.Scale> = {
  toHub: ({ status, ...object }) =>
    pipe(
      selectorText(status ?? {}),
      E.map((selector) => ({
        ...object,
        status: status && { ...status, selector, targetSelector: undefined },
      })),
    ),
  fromHub: ({ status, ...object }) =>
    pipe(
      parseLabelSelector(status?.selector ?? ""),
      E.flatMap(toLabelSelector),
      E.map(({ matchLabels, matchExpressions }) =>
        matchExpressions?.length || !status?.selector ? undefined : matchLabels,
      ),
      E.map((selector) => ({
        ...object,
        status: status && { ...status, selector, targetSelector: status.selector },
      })),
    ),
};

function selectorText({
  selector,
  targetSelector,
}: v1beta1.ScaleStatus): E.Either<KubeError, string | undefined> {
  if (targetSelector || !selector) return E.right(targetSelector);
  return pipe(fromLabelSelector({ matchLabels: selector }), E.map(formatLabelSelector));
}
