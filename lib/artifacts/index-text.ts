import { inArray, sql } from "drizzle-orm";
import { fromDrizzle, type SendOptions } from "pg-boss";
import type { Database } from "@/db/database";
import { type ArtifactRow, artifacts, staleTexts } from "@/db/schema/artifacts";
import { formatOf } from "@/lib/contract/format-of";
import type { Services } from "@/lib/platform/services";

/** `lib/search` works on these. Large files have their own, so that they hold up no small one. */
export const INDEX_QUEUE = "index-text";
export const LONG_INDEX_QUEUE = "index-long-text";
const LONG_FILE_BYTES = 4 * 2 ** 20;
/** A large table is being opened in the seconds after it comes, which takes every core. Search needs it far less. */
const LONG_TABLE_DELAY_SECONDS = 10;
const STALE_BATCH = 200;
const MAX_INDEXED_FILE_BYTES = 1024 * 2 ** 20;

export type IndexJob = { id: string; ownerId: string };
type File = Pick<ArtifactRow, "id" | "ownerId" | "fileName" | "body" | "kind" | "contentType" | "sizeBytes">;

/** Why a file is never read for search, as a sentence. */
export function whyNoText({ body, kind, contentType, sizeBytes }: File) {
  if (body === "uri") return "It is stored elsewhere. Pin it to keep a copy that can be searched.";
  if (sizeBytes === 0) return "It has no text.";
  if (/^(audio|video)\//.test(contentType)) return "It is a recording. Its transcript can be searched.";
  if (["exodus", "ifc", "visualization"].includes(kind)) return "It is a model or a chart. Use inspect_artifact.";
  if (sizeBytes > MAX_INDEXED_FILE_BYTES) return "It is larger than 1 GiB.";
  return undefined;
}

/** A TIFF is nearly always a scan, so it counts as a document. */
export const isPicture = ({ contentType }: File) => /^image\/(?!tiff)/.test(contentType);
const isReadAtOnce = (file: File) => !whyNoText(file) && !isPicture(file);

export async function queueIndexJob({ jobs }: Services, tx: Database, file: File, options?: SendOptions) {
  const isLong = file.sizeBytes > LONG_FILE_BYTES;
  const startAfter = isLong && formatOf(file)?.view === "table" ? LONG_TABLE_DELAY_SECONDS : 0;
  const job = { id: file.id, ownerId: file.ownerId };
  await jobs.send(isLong ? LONG_INDEX_QUEUE : INDEX_QUEUE, job, { ...options, startAfter, db: fromDrizzle(tx, sql) });
}

/** Makes the text inside an artifact searchable, shortly after. Give the transaction that adds it, so that none is missed. */
export async function queueTextIndexing(services: Services, tx: Database, artifact: File) {
  if (isReadAtOnce(artifact)) await queueIndexJob(services, tx, artifact);
}

/** Queues the files that an upgrade has listed, behind any new file. */
export async function queueStaleTexts(services: Services) {
  const { db, background } = services;
  const queueBatch = () =>
    db.transaction(async (tx) => {
      const batch = tx.select().from(staleTexts).limit(STALE_BATCH).for("update", { skipLocked: true });
      const ids = (await batch).map(({ artifactId }) => artifactId);
      if (ids.length === 0) return false;
      await tx.delete(staleTexts).where(inArray(staleTexts.artifactId, ids));
      const rows = await tx.select().from(artifacts).where(inArray(artifacts.id, ids));
      for (const row of rows.filter(isReadAtOnce)) await queueIndexJob(services, tx, row, { priority: -1 });
      return true;
    });
  while (!background.signal.aborted && (await queueBatch()));
}
