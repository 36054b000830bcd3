import { expect } from "vitest";
import type { Transcript } from "./play-case.js";

/** Fails unless the candidate printed, exited and stored as the reference did. */
export function expectParity(candidate: Transcript, reference: Transcript): void {
  for (const [index, expected] of reference.steps.entries()) {
    const { line, exit = 0, stderr } = expected.step;
    const actual = candidate.steps[index];
    expect(expected.exitCode, `reference: ${line}\n${expected.stderr}`).toBe(exit);
    expect(actual?.exitCode, `${line}\n${actual?.stderr}`).toBe(exit);
    expect(actual?.stdout, line).toBe(expected.stdout);
    expect(actual?.stderr, line).not.toMatch(/^\s+at .*:\d+:\d+\)?$/m);
    if (stderr === undefined) continue;
    expect(expected.stderr, `reference: ${line}`).toMatch(stderr);
    expect(actual?.stderr, line).toMatch(stderr);
  }
  expect(candidate.stored).toEqual(reference.stored);
}
