import { defineConfig } from "vitest/config";

// Vitest only runs the measurements and cleans up after them. No figure can fail.
export default defineConfig({
  test: { include: ["main.ts"], testTimeout: 3_600_000, disableConsoleIntercept: true },
});
