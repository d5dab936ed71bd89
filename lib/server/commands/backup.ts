import path from "node:path";
import { AppError } from "@/lib/errors";
import { restoreBackup } from "../backup/restore-backup";
import { writeBackup } from "../backup/write-backup";
import type { CommandInput } from "../commands";
import { readInstalledConfig } from "./read-installed-config";
import { describeAmount, progressPrinter } from "./report-amounts";

function folderIn({ positionals: [folder, ...more] }: CommandInput, command: string) {
  if (!folder || more.length > 0) throw new AppError("invalid_request", `Name one folder: vitrine ${command} <folder>`);
  return path.resolve(folder);
}

export async function backup(input: CommandInput) {
  const folder = folderIn(input, "backup");
  const options = { withBuckets: input.values["with-buckets"] === true, onProgress: progressPrinter("Copied") };
  const { copied, notes, isWhole } = await writeBackup(readInstalledConfig(input.env), folder, options);
  console.log([`Backed up the database and ${describeAmount(copied)} to ${folder}.`, ...notes].join("\n"));
  if (!isWhole) process.exitCode = 1;
}

export async function restore(input: CommandInput) {
  const { createdAt, copied, notes } = await restoreBackup(
    input.env,
    folderIn(input, "restore"),
    progressPrinter("Copied"),
  );
  console.log([`Restored the database and ${describeAmount(copied)} as of ${createdAt}.`, ...notes].join("\n"));
}
