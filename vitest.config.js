import { defineConfig } from "vitest/config";

// Workspace packages resolve to their sources, so a unit test needs no build.
const conditions = ["@kubets/source", "node"];

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    include: ["{packages,apps,tools}/*/src/**/*.test.ts"],
    globalSetup: ["tools/control-plane/src/announce-skips.ts"],
    maxWorkers: 2,
    testTimeout: 120_000,
    hookTimeout: 180_000,
  },
});
