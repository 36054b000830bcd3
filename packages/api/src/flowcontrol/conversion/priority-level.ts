import * as E from "fp-ts/lib/Either.js";
import { flow, pipe } from "fp-ts/lib/function.js";
import { withAnnotations } from "../../installing/annotations.js";
import type { Conversion } from "../../installing/group.js";
import type * as v1 from "../v1.gen.js";
import type * as v1beta1 from "../v1beta1.gen.js";
import type * as v1beta3 from "../v1beta3.gen.js";

/** Before v1, zero shares meant the default. This annotation makes v1beta3 take the zero as it is. */
export const zeroSharesAnnotation = "flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares";

export const assuredShares: Conversion<
  Omit<v1beta1.PriorityLevelConfiguration, "apiVersion">,
  v1.PriorityLevelConfiguration
> = {
  toHub: flow((level) => {
    if (!level.spec?.limited) return level;
    const { assuredConcurrencyShares, ...same } = level.spec.limited;
    const limited = { ...same, nominalConcurrencyShares: assuredConcurrencyShares };
    return { ...level, spec: { ...level.spec, limited } };
  }, E.right),
  fromHub: flow((level) => {
    if (!level.spec?.limited) return level;
    const { nominalConcurrencyShares, ...same } = level.spec.limited;
    const limited = { ...same, assuredConcurrencyShares: nominalConcurrencyShares };
    return { ...level, spec: { ...level.spec, limited } };
  }, E.right),
};

export const zeroShares: Conversion<
  v1beta3.PriorityLevelConfiguration,
  v1.PriorityLevelConfiguration
> = {
  toHub: (level) => pipe(level, withAnnotations({ [zeroSharesAnnotation]: undefined }), E.right),
  fromHub: (level) => {
    const isZero = level.spec?.limited?.nominalConcurrencyShares === 0;
    return pipe(
      level,
      withAnnotations({ [zeroSharesAnnotation]: isZero ? "" : undefined }),
      E.right,
    );
  },
};
