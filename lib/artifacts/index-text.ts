import { sql } from "drizzle-orm";
import { fromDrizzle } from "pg-boss";
import type { Database } from "@/db/database";
import type { ArtifactRow } from "@/db/schema/artifacts";
import type { Services } from "@/lib/platform/services";

/** `lib/views/index-text.ts` works on it. */
export const INDEX_QUEUE = "index-text";
const MAX_INDEXED_FILE_BYTES = 256 * 2 ** 20;

export type IndexJob = { id: string; ownerId: string };

const mayHoldText = ({ body, kind, contentType, sizeBytes }: ArtifactRow) =>
  sizeBytes > 0 &&
  sizeBytes <= MAX_INDEXED_FILE_BYTES &&
  body !== "uri" &&
  !["exodus", "ifc", "visualization"].includes(kind) &&
  !/^(image\/(?!tiff)|audio\/|video\/)/.test(contentType);

/** Makes the text inside an artifact searchable, shortly after. Give the transaction that adds it, so that none is missed. */
export async function queueTextIndexing({ jobs }: Services, tx: Database, artifact: ArtifactRow) {
  if (!mayHoldText(artifact)) return;
  await jobs.send(INDEX_QUEUE, { id: artifact.id, ownerId: artifact.ownerId }, { db: fromDrizzle(tx, sql) });
}
