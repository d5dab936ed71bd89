import { z } from "zod";
import { blobs } from "@/db/schema/blobs";
import { migrateStorage } from "@/lib/artifacts/blobs/migrate-storage";
import { emptyQuarantine, isQuarantined, providersInUse } from "@/lib/artifacts/blobs/quarantine";
import { verifyStorage } from "@/lib/artifacts/blobs/verify-storage";
import { parseInput } from "@/lib/parse-input";
import { providerSchema } from "@/lib/platform/config";
import type { Services } from "@/lib/platform/services";
import { checkStorage } from "@/lib/storage/check-storage";
import type { CommandInput } from "../commands";
import { withServices } from "../open-services";
import { readInstalledConfig } from "./read-installed-config";
import { describeAmount, progressPrinter } from "./report-amounts";

function withStorage({ env }: CommandInput, work: (services: Services, providers: string[]) => Promise<void>) {
  return withServices(readInstalledConfig(env), async (services) => {
    const providers = await providersInUse(services);
    for (const provider of providers) await checkStorage(services.storage, provider);
    await work(services, providers);
  });
}

export const verify = (input: CommandInput) =>
  withStorage(input, async (services, providers) => {
    const options = { quick: input.values.quick === true, onProgress: progressPrinter("Checked") };
    const { checked, findings, quarantined } = await verifyStorage(services, options);
    for (const { problem, provider, key, artifacts } of findings) {
      console.log(`${problem}: ${provider} ${key}`);
      for (const { id, fileName } of artifacts) console.log(`  ${id} ${fileName}`);
    }
    const counts = ["missing", "corrupt", "orphaned"].map(
      (problem) => `${findings.filter((finding) => finding.problem === problem).length} ${problem}`,
    );
    console.log(`Checked ${describeAmount(checked)} on ${providers.join(" and ")}: ${counts.join(", ")}.`);
    if (quarantined > 0) console.log(`In quarantine: ${quarantined}. See \`vitrine storage quarantine\`.`);
    if (findings.length > 0) process.exitCode = 1;
  });

const migrateOptions = z.object({
  to: providerSchema.optional(),
  "keep-minutes": z.coerce.number().min(0).max(525_600).default(60),
});

export function migrate(input: CommandInput) {
  const options = parseInput(migrateOptions, input.values, "The command");
  return withStorage(input, async (services) => {
    const configured = services.config.Artifacts__StorageProvider;
    const { provider: to } = await checkStorage(services.storage, options.to ?? configured);
    const keepSeconds = options["keep-minutes"] * 60;
    const { moved, failures, remaining } = await migrateStorage(services, {
      to,
      keepSeconds,
      onProgress: progressPrinter("Moved"),
    });
    for (const { key, cause } of failures) console.log(`not moved: ${key}: ${cause}`);
    console.log(`Moved ${describeAmount(moved)} to ${to}; ${remaining} left elsewhere.`);
    if (to !== configured)
      console.log(`New files still go to ${configured}. Set Artifacts__StorageProvider=${to} and restart.`);
    else if (remaining > failures.length)
      console.log(`A server still stores new files elsewhere. Restart it, and run this again.`);
    if (failures.length > 0) process.exitCode = 1;
  });
}

export const quarantine = (input: CommandInput) =>
  withStorage(input, async (services) => {
    const rows = await services.db.select().from(blobs).where(isQuarantined).orderBy(blobs.createdAt);
    for (const row of rows)
      console.log(`${row.provider} ${row.key} ${row.sizeBytes} bytes, since ${row.createdAt.toISOString()}`);
    const amount = describeAmount({ blobs: rows.length, bytes: rows.reduce((sum, row) => sum + row.sizeBytes, 0) });
    if (input.values.delete) await emptyQuarantine(services);
    console.log(input.values.delete ? `Deleted ${amount}.` : `In quarantine: ${amount}.`);
  });
