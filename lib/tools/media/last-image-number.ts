import { eq, sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import { artifacts, catalogEntries } from "@/db/schema/artifacts";

/** The highest N of a conversation's `generated-N` files, so that the next image gets a name of its own. */
export async function lastImageNumber(db: Database, conversationId: string): Promise<number> {
  const [found] = await db
    .select({ last: sql<number | null>`max(substring(${artifacts.fileName} from '^generated-([0-9]{1,6})[.]')::int)` })
    .from(catalogEntries)
    .innerJoin(artifacts, eq(artifacts.id, catalogEntries.artifactId))
    .where(eq(catalogEntries.conversationId, conversationId));
  return found?.last ?? 0;
}
