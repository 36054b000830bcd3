import { defineConfig } from "vitest/config";

// Workspace packages resolve to their sources, so a unit test needs no build.
const conditions = ["@kubets/source", "node"];

// These pack, install and publish to a local registry, which takes minutes: `npm run test:release`.
const releaseTests = "tools/checks/src/release/*.test.ts";

export default defineConfig(({ mode }) => ({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    include: [mode === "release" ? releaseTests : "{packages,apps,tools}/*/src/**/*.test.ts"],
    exclude: mode === "release" ? [] : [releaseTests],
    globalSetup: ["tools/control-plane/src/announce-skips.ts"],
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
}));
