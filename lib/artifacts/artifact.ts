import type { Column, Placeholder } from "drizzle-orm";
import { and, eq, getTableColumns, gt, isNull, or } from "drizzle-orm";
import type { Database } from "@/db/database";
import { type ArtifactRow, artifacts } from "@/db/schema/artifacts";
import { type BlobRow, blobs } from "@/db/schema/blobs";
import { projectMembers } from "@/db/schema/projects";
import type { ArtifactMetadata } from "@/lib/contract/artifact";

/** An artifact's row, with where its bytes lie. Inline bodies are read apart. */
export type Artifact = ArtifactRow & { blob: Pick<BlobRow, "provider" | "key"> | null };

/** Selects artifacts, each with this user's role in its project. It filters nothing. */
export function selectArtifacts(db: Database, userId: string | Placeholder) {
  return db
    .select({
      ...getTableColumns(artifacts),
      blob: { provider: blobs.provider, key: blobs.key },
      projectRole: projectMembers.role,
    })
    .from(artifacts)
    .leftJoin(blobs, eq(blobs.id, artifacts.blobId))
    .leftJoin(
      projectMembers,
      and(eq(projectMembers.projectId, artifacts.projectId), eq(projectMembers.userId, userId)),
    );
}

export function stateOf(artifact: ArtifactRow, now: Date): ArtifactMetadata["state"] {
  if (artifact.deletedAt) return "deleted";
  return artifact.purgedAt || (artifact.expiresAt && artifact.expiresAt <= now) ? "expired" : "ready";
}

/** The condition for the state `ready`. */
export const isReady = (
  now: Date,
  { deletedAt, purgedAt, expiresAt }: Record<"deletedAt" | "purgedAt" | "expiresAt", Column> = artifacts,
) => and(isNull(deletedAt), isNull(purgedAt), or(isNull(expiresAt), gt(expiresAt, now)));
