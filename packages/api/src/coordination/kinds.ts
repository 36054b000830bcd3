import { atLeast, fields, nonNegative } from "../checks/combinators.js";
import { define, type KindDefinitions } from "../rules/definition.js";
import type { Lease } from "./v1.gen.js";

export const kinds: KindDefinitions = {
  Lease: define<Lease>({
    anyFinalizer: true,
    prepare({ spec }) {
      // Their feature gate is off by default.
      delete spec?.strategy;
      delete spec?.preferredHolder;
    },
    validate: fields<Lease>({
      spec: fields({
        leaseDurationSeconds: atLeast(1, "must be greater than 0"),
        leaseTransitions: nonNegative,
      }),
    }),
  }),
};
