import { styleText } from "node:util";
import type { CommandInput } from "../commands";
import { checkDatabase } from "../doctor/check-database";
import { checkFiles } from "../doctor/check-files";
import { checkModels } from "../doctor/check-models";
import { checkPublicUrl } from "../doctor/check-public-url";
import { checkPython } from "../doctor/check-python";
import { type Finding, fail, reasonOf } from "../doctor/finding";
import { readInstalledConfig } from "./read-installed-config";

const checks = { Storage: checkFiles, Models: checkModels, Python: checkPython, "Public URL": checkPublicUrl };
const colors = { ok: "green", warn: "yellow", fail: "red" } as const;

/** Every check runs, whatever those before it found. */
export async function doctor({ env }: CommandInput) {
  const config = readInstalledConfig(env);
  await using cleanUp = new AsyncDisposableStack();
  const counts = { ok: 0, warn: 0, fail: 0 };

  function print(subject: string, findings: Finding[]) {
    console.log(styleText("bold", subject));
    for (const { status, message } of findings) {
      counts[status]++;
      console.log(`  ${styleText(colors[status], status.padEnd(4))}  ${message}`);
    }
  }

  const { findings, installed } = await checkDatabase(config, cleanUp);
  print("Database", findings);
  for (const [subject, check] of Object.entries(checks)) {
    print(subject, await check(config, installed).catch((error) => [fail(reasonOf(error))]));
  }
  console.log(`\n${counts.ok} passed, ${counts.warn} warned, ${counts.fail} failed.`);
  if (counts.fail > 0) process.exitCode = 1;
}
