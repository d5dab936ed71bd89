import { defineConfig } from "@playwright/test";
import { launchOptions } from "./e2e/support/chromium.ts";

export default defineConfig<object, { storage: string }>({
  testDir: "e2e",
  globalSetup: "./e2e/support/global-setup.ts",
  // Each worker runs a server, a database and a browser that draws 3D on the CPU.
  workers: 1,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    viewport: { width: 1360, height: 860 },
    locale: "en-US",
    actionTimeout: 15_000,
    permissions: ["clipboard-read", "clipboard-write"],
    screenshot: "only-on-failure",
    launchOptions: launchOptions(),
  },
  projects: [{ name: "local" }, { name: "azurite", testMatch: "journey.spec.ts", use: { storage: "azurite" } }],
});
