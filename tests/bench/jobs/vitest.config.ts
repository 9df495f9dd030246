import { defineConfig } from "vitest/config";

// A wrong output fails its case. No figure can fail.
export default defineConfig({
  test: {
    include: ["main.ts"],
    testTimeout: 3_600_000,
    hookTimeout: 600_000,
    disableConsoleIntercept: true,
  },
});
