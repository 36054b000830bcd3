import { hasControlPlane, startControlPlane } from "@kubets/control-plane";
import { afterAll, beforeAll, describe, test } from "vitest";
import { expectParity } from "./harness/expect-parity.js";
import { playCase } from "./harness/play-case.js";
import { kubectl, kubets, kubetsProgram } from "./harness/tools.js";

// One pair of servers serves every file in cases/. PARITY=apply,get runs only those files.
const only = process.env.PARITY?.split(",");
const suites = await Promise.all(
  Object.entries(import.meta.glob("./cases/*.ts"))
    .map(([file, load]) => [file.replace(/^.*\/|\.ts$/g, ""), load])
    .filter(([name]) => !only || only.includes(name))
    .map(async ([name, load]) => [name, (await load()).cases]),
);

describe.skipIf(!hasControlPlane)("kubets beside kubectl", () => {
  let reference;
  let candidate;

  beforeAll(async () => {
    [reference, candidate] = await Promise.all([
      startControlPlane(),
      startControlPlane(),
      kubetsProgram(),
    ]);
  });
  afterAll(() => Promise.all([reference?.stop(), candidate?.stop()]));

  for (const [suite, cases] of suites) {
    for (const parityCase of cases) {
      const name = `${suite}: ${parityCase.name}`;
      test(name, async () => {
        const [actual, expected] = await Promise.all([
          playCase({ server: candidate, tool: kubets }, { ...parityCase, name }),
          playCase({ server: reference, tool: kubectl }, { ...parityCase, name }),
        ]);
        expectParity(actual, expected);
      });
    }
  }
});
