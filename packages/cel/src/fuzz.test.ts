import fc from "fast-check";
import { expect, it } from "vitest";
import { createEnvironment } from "./index.js";
import { evaluated, faulty } from "./testing/expressions.js";
import { sample, schema } from "./testing/sample.js";

const numRuns = 2000 * Number(process.env.KUBETS_SCALE ?? 1);
const environment = createEnvironment({ self: schema });
const seeds = [...evaluated.slice(0, 200), ...faulty].map((source) =>
  source.match(/'[^']*'|\w+|[=!<>]=|&&|\|\||\S/gu),
);
const token = fc.oneof(
  fc.constantFrom(...new Set(seeds.flat())),
  fc.string({ unit: "binary", maxLength: 2 }),
);
const edit = fc.tuple(fc.nat(), fc.nat(2), fc.array(token, { maxLength: 2 }));

it("gives a result or an error for any mutated expression, and never throws", () => {
  let compiled = 0;
  const survives = (seed, edits) => {
    const tokens = [...seed];
    for (const [at, removed, added] of edits)
      tokens.splice(at % (tokens.length + 1), removed, ...added);
    const program = environment.compile(tokens.join(" "));
    if (program._tag === "Left")
      return /^(ERROR: <input>|program instantiation)/.test(program.left.message);
    compiled++;
    const { value, error } = program.right.evaluate({ self: sample, oldSelf: sample });
    return (value === undefined) !== (error === undefined) && program.right.estimateCost().max >= 0;
  };
  fc.assert(fc.property(fc.constantFrom(...seeds), fc.array(edit, { maxLength: 2 }), survives), {
    seed: 5,
    numRuns,
  });
  expect(compiled).toBeGreaterThan(numRuns / 10);
});
