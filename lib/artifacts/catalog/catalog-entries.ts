import { inArray } from "drizzle-orm";
import type { Database } from "@/db/database";
import { type InlineBody, inlineBodies } from "@/db/schema/artifacts";
import type { CatalogEntry } from "@/lib/contract/catalog";
import { streamOf } from "@/lib/stream-of";
import type { Artifact } from "../artifact";

const BATCH_BYTES = 2 ** 20;
const BATCH_ENTRIES = 100;

function toEntry(conversationId: string | null, artifact: Artifact, body: InlineBody | undefined): CatalogEntry {
  const isElsewhere = artifact.body === "bytes" || (artifact.inlineBytes > 0 && !body && !artifact.uri);
  return {
    artifact_id: artifact.id,
    conversation_id: conversationId,
    name: artifact.fileName,
    description: artifact.description,
    uri: isElsewhere ? `artifact:${artifact.id}` : artifact.uri,
    mime_type: artifact.contentType,
    json_type: artifact.jsonType,
    json_body: body?.json ?? null,
    text_body: body?.text ?? null,
    size_bytes: artifact.sizeBytes,
    producer_agent_id: artifact.producerAgentId,
    created_at: artifact.createdAt.toISOString(),
    tags: artifact.tags,
    metadata: artifact.metadata,
  };
}

/** Inline bodies can be megabytes each, and are read only for `withBodies`. The others get a `uri` to fetch them by. */
export async function toCatalogEntries(
  db: Database,
  conversationId: string | null,
  list: Artifact[],
  withBodies = list,
): Promise<CatalogEntry[]> {
  const ids = withBodies.filter(({ body, inlineBytes }) => body !== "bytes" || inlineBytes > 0).map(({ id }) => id);
  const rows = await db.select().from(inlineBodies).where(inArray(inlineBodies.artifactId, ids));
  const bodies = new Map(rows.map((row) => [row.artifactId, row.content]));
  return list.map((artifact) => toEntry(conversationId, artifact, bodies.get(artifact.id)));
}

/** Those whose inline bodies fit in `maxBytes` together: named ones first, and then the newest. */
export function withinBodyBudget(list: Artifact[], namedIds: string[], maxBytes = BATCH_BYTES) {
  const isNamed = ({ id }: Artifact) => namedIds.includes(id);
  let room = maxBytes;
  return [...list.filter(isNamed), ...list.filter((artifact) => !isNamed(artifact)).reverse()].filter(
    ({ inlineBytes }) => {
      const fits = inlineBytes <= Math.min(room, maxBytes / 2);
      if (fits) room -= inlineBytes;
      return fits;
    },
  );
}

function* inBatches(list: Artifact[]) {
  let batch: Artifact[] = [];
  let bytes = 0;
  for (const artifact of list) {
    batch.push(artifact);
    bytes += artifact.inlineBytes;
    if (bytes < BATCH_BYTES && batch.length < BATCH_ENTRIES) continue;
    yield batch;
    batch = [];
    bytes = 0;
  }
  if (batch.length > 0) yield batch;
}

/** `{ artifacts, nextCursor }`, written as fast as the client reads it, with about one body in memory at a time. */
export function catalogResponse(
  db: Database,
  conversationId: string | null,
  list: Artifact[],
  nextCursor?: string | null,
) {
  async function* json() {
    let separator = "";
    yield Buffer.from('{"artifacts":[');
    for (const batch of inBatches(list)) {
      yield Buffer.from(separator + JSON.stringify(await toCatalogEntries(db, conversationId, batch)).slice(1, -1));
      separator = ",";
    }
    yield Buffer.from(nextCursor === undefined ? "]}" : `],"nextCursor":${JSON.stringify(nextCursor)}}`);
  }
  return new Response(streamOf(json()), {
    headers: {
      "Content-Type": "application/json; charset=utf-8",
      "Cache-Control": "no-store",
      "X-Content-Type-Options": "nosniff",
    },
  });
}
