import { spawnSync } from "node:child_process";
import path from "node:path";
import { installTestPrograms } from "./install-test-programs.ts";

const suite = process.argv.includes("--slow") ? "slow" : "quick";
/** A browser test is slow by its file's name, or by a tag. */
const SLOW_SPECS = '"@slow|[.]slow[.]spec"';

installTestPrograms();

const env = {
  ...process.env,
  TEST_SUITE: suite,
  // Each test file and each worker process loads the same large packages.
  NODE_COMPILE_CACHE: path.resolve(import.meta.dirname, "../node_modules/.cache/compiled"),
};
/** A language model needs every core, so its tests run by themselves. */
const MODEL_TESTS = "test/real-models.slow.test.ts";
const vitest = suite === "slow" ? [`vitest run --exclude ${MODEL_TESTS}`, `vitest run ${MODEL_TESTS}`] : ["vitest run"];
const commands = [...vitest, `playwright test ${suite === "slow" ? "--grep" : "--grep-invert"} ${SLOW_SPECS}`];
const failed = commands.filter((command) => spawnSync(command, { shell: true, stdio: "inherit", env }).status !== 0);
if (failed.length > 0) {
  console.error(`\nFailed: ${failed.join(", ")}`);
  process.exitCode = 1;
}
