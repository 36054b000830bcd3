import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findOnPath, run } from "@kubets/control-plane";
import { expect } from "vitest";

const program = findOnPath("named-checkzone");
const missing = "named-checkzone is not on PATH; Debian and Ubuntu have it in bind9-utils";

/** Skips a test that needs BIND where there is none, but never in CI. */
export function requireCheckZone({ skip }) {
  if (program) return;
  if (process.env.CI) throw new Error(missing);
  console.warn(`SKIPPED: ${missing}`);
  skip(missing);
}

/** The records that BIND loads from a zone, as `[name, type, data]`. It looks nothing up. */
export async function loadZone(text, origin = "zone.test") {
  const folder = mkdtempSync(join(tmpdir(), "kubets-zone-"));
  try {
    writeFileSync(join(folder, "db.zone"), text);
    const args = ["-i", "local", "-k", "fail", "-o", "-", origin, join(folder, "db.zone")];
    const { stdout, stderr, exitCode } = await run(program, args);
    expect(exitCode, stderr).toBe(0);
    return [...stdout.matchAll(/^(\S+)\s+\d+\s+IN\s+(\S+)\s+(.*)$/gm)].map(([, ...parts]) => parts);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
