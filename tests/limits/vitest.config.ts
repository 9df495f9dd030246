import { defineConfig } from "vitest/config";

// One file at a time, so that the cap on time measures the program and not its neighbours.
export default defineConfig({
  test: { testTimeout: 900_000, hookTimeout: 300_000, fileParallelism: false, maxConcurrency: 20 },
});
