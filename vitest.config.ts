import { defineConfig } from "vitest/config";

export default defineConfig({
  assetsInclude: ["**/*.so"],
  test: {
    include: ["tests/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000 } },
    // The core starts its threads from its own file, so Node must load it as it is.
    server: { deps: { external: [/generated\/core\.mjs/] } },
  },
});
