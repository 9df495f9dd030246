import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // The windows share one display, and with it the keyboard focus.
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 100 } },
  },
});
