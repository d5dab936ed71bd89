import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const tests = (suffix: string) => [`{components,db,eval,examples,lib,test}/**/*.${suffix}.{ts,tsx}`];

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    // scripts/test.ts sets the suite. Without it, `vitest run FILE` takes a file of either.
    include: tests(process.env.TEST_SUITE === "slow" ? "slow.test" : "test"),
    exclude: process.env.TEST_SUITE === "quick" ? tests("slow.test") : [],
    globalSetup: ["test/support/global-setup.ts"],
    setupFiles: ["test/support/loopback-only.ts", "test/support/known-password.ts"],
    fsModuleCache: true,
    // Most tests wait on a server or a database, so three run well even on two cores.
    maxWorkers: Math.max(3, Math.min(6, availableParallelism() - 1)),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
