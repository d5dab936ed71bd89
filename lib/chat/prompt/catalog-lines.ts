import { and, desc, eq, sql } from "drizzle-orm";
import { artifacts, catalogEntries, inlineBodies } from "@/db/schema/artifacts";
import { visibleTo } from "@/lib/artifacts/access";
import { isReady } from "@/lib/artifacts/artifact";
import { formatOf } from "@/lib/contract/format-of";
import type { ViewName } from "@/lib/contract/formats";
import type { Reply } from "../reply";

export const MAX_ENTRIES = 300;
const MAX_INLINE_BYTES = 1500;
const MAX_DESCRIPTION_CHARACTERS = 300;

/** A file of the conversation as the model is told of it: in full, and by id and name alone. */
export type CatalogLine = { id: string; name: string; seriesId: string; whole: string; brief: string; view?: ViewName };

/** The files that the asker may see, newest first; one more than `MAX_ENTRIES` if there are more. */
export async function loadCatalogLines({ services, principal, conversation }: Reply): Promise<CatalogLine[]> {
  const { condition } = await visibleTo(services, principal);
  const rows = await services.db
    .select({
      artifact_id: artifacts.id,
      name: artifacts.fileName,
      mime_type: artifacts.contentType,
      size_bytes: artifacts.sizeBytes,
      version: sql<number | null>`nullif(${artifacts.version}, 1)`,
      description: sql<string | null>`left(${artifacts.description}, ${MAX_DESCRIPTION_CHARACTERS})`,
      producer_agent_id: artifacts.producerAgentId,
      json_type: artifacts.jsonType,
      tags: sql<string[] | null>`nullif(${artifacts.tags}, '[]')`,
      kind: artifacts.kind,
      seriesId: artifacts.seriesId,
      body: inlineBodies.content,
    })
    .from(catalogEntries)
    .innerJoin(artifacts, eq(artifacts.id, catalogEntries.artifactId))
    .leftJoin(
      inlineBodies,
      and(eq(inlineBodies.artifactId, artifacts.id), sql`${artifacts.inlineBytes} <= ${MAX_INLINE_BYTES}`),
    )
    .where(and(eq(catalogEntries.conversationId, conversation.id), isReady(services.now()), condition))
    .orderBy(desc(artifacts.position))
    .limit(MAX_ENTRIES + 1);
  return rows.map(({ body, kind, seriesId, ...entry }) => {
    const fields = Object.entries({ ...entry, json_body: body?.json, text_body: body?.text });
    return {
      id: entry.artifact_id,
      name: entry.name,
      seriesId,
      whole: JSON.stringify(Object.fromEntries(fields.filter(([, value]) => value !== null))),
      brief: JSON.stringify({ artifact_id: entry.artifact_id, name: entry.name }),
      view: formatOf({ fileName: entry.name, contentType: entry.mime_type, kind, tags: entry.tags ?? [] })?.view,
    };
  });
}
