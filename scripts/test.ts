import { spawnSync } from "node:child_process";
import { launchOptions } from "../e2e/support/chromium.ts";

// A missing browser is reported now, not after the other tests.
try {
  launchOptions();
} catch (error) {
  console.error((error as Error).message);
  process.exit(1);
}

const suites = ["vitest run", "playwright test"];
const failed = suites.filter((command) => spawnSync(command, { shell: true, stdio: "inherit" }).status !== 0);
if (failed.length > 0) {
  console.error(`\nFailed: ${failed.join(", ")}`);
  process.exitCode = 1;
}
