import { z } from "zod";
import type { Artifact } from "@/lib/artifacts/artifact";
import { formatOf, hasEncoding, hasFormat } from "@/lib/contract/format-of";
import { AppError } from "@/lib/errors";
import type { QuerySource } from "@/lib/formats/sql/run-query";
import { encodingNotes } from "@/lib/views/encoding";
import { viewOf, views } from "@/lib/views/views";
import type { ToolContext } from "../define-tool";

export const sqlSchema = z.string().max(20_000);

export const sourcesSchema = z
  .array(
    z.object({
      artifactId: z.string(),
      as: z.string().trim().min(1).max(100).describe("Its name in the SQL."),
      table: z.string().max(250).optional().describe("A sheet, or another of the file's tables."),
      step: z.number().int().min(0).optional().describe("Exodus: from 0; by default the last."),
    }),
  )
  .max(20);

/** JSON, and text that may hold columns of numbers, have no view of their own, and are read as tables when asked. */
export function tablesOf(artifact: Artifact) {
  if (artifact.body === "none") return undefined;
  return (
    viewOf(artifact)?.tables ??
    (!formatOf(artifact) || hasFormat(artifact, "json", "text") ? views.table.tables : undefined)
  );
}

const refuse = (message: string) => new AppError("invalid_request", message);

/** Checks access to each source, and readies its table. What has to be written for that goes beside `scratchPath`. */
export async function openSources(given: z.output<typeof sourcesSchema>, context: ToolContext, scratchPath: string) {
  const sources: QuerySource[] = [];
  for (const { artifactId, as, table, step } of given) {
    if (sources.some((other) => other.as.toLowerCase() === as.toLowerCase()))
      throw refuse(`Two sources are named "${as}".`);
    const artifact = await context.input(artifactId);
    const tables = tablesOf(artifact);
    if (!tables) throw refuse(`"${artifact.fileName}" has no tables. Read it with inspect_artifact.`);
    // Some models fill in every field, with 0 where they mean none.
    if (step && !tables.takesStep) throw refuse(`"${artifact.fileName}" has no time steps. Leave out \`step\`.`);
    const names = (await tables.list(artifact, context)).map(({ name }) => name);
    const wanted = table?.trim().toLowerCase();
    const name = wanted ? names.find((name) => name.trim().toLowerCase() === wanted) : names[0];
    if (name === undefined) {
      throw refuse(
        `"${artifact.fileName}" has no table "${table}". Its tables are ${names.map((name) => `"${name}"`).join(", ")}.`,
      );
    }
    const opened = await tables.open(
      artifact,
      { table: name, step },
      { ...context, scratchPath: `${scratchPath}-${sources.length}` },
    );
    const lost =
      !opened.sheet && hasEncoding(artifact) ? await encodingNotes(context.services, artifact, context.signal) : [];
    sources.push({ ...opened, as, isLossy: lost.length > 0, notes: [...lost, ...(opened.notes ?? [])] });
  }
  return sources;
}
