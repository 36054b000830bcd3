import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

// Workspace packages resolve to their sources, so a unit test needs no build.
const conditions = ["@kubets/source", "node"];

// These pack, install and publish to a local registry, which takes minutes: `npm run test:release`.
const releaseTests = "tools/checks/src/release/*.test.ts";

/** Vitest starts big files first, but the slow suites are small files that would end up running alone. */
class ParityFirst extends BaseSequencer {
  async sort(files) {
    const rank = ({ moduleId }) => (moduleId.includes("/tools/parity/") ? 0 : 1);
    return (await super.sort(files)).sort((left, right) => rank(left) - rank(right));
  }
}

export default defineConfig(({ mode }) => ({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    include: [mode === "release" ? releaseTests : "{packages,apps,tools}/*/src/**/*.test.ts"],
    exclude: mode === "release" ? [] : [releaseTests],
    globalSetup: ["tools/control-plane/src/announce-skips.ts"],
    maxWorkers: 2,
    sequence: { sequencer: ParityFirst },
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
}));
