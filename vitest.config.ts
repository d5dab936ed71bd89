import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{components,db,examples,lib,test}/**/*.test.{ts,tsx}"],
    globalSetup: ["test/support/global-setup.ts"],
    setupFiles: ["test/support/loopback-only.ts"],
    // Most tests wait on a server or a database, so two run well even on two cores.
    maxWorkers: Math.max(2, Math.min(6, availableParallelism() - 1)),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
