import { and, eq, inArray, or } from "drizzle-orm";
import { artifacts } from "@/db/schema/artifacts";
import { editsProject } from "@/lib/access/project-access";
import { type Artifact, isReady, selectArtifacts } from "@/lib/artifacts/artifact";
import type { Services } from "@/lib/platform/services";

/** Those of `ids` that are ready, and that this person could share one by one, in the order given. */
export async function findShareableFiles({ db, now }: Services, userId: string, ids: string[]): Promise<Artifact[]> {
  const mayShare = or(eq(artifacts.ownerId, userId), editsProject(userId, artifacts.projectId));
  const rows = await selectArtifacts(db, userId).where(and(inArray(artifacts.id, ids), mayShare, isReady(now())));
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}
