import { and, eq } from "drizzle-orm";
import { artifacts } from "@/db/schema/artifacts";
import { requireProjectRole } from "@/lib/access/project-access";
import type { Principal } from "@/lib/auth/principal";
import { getUser } from "@/lib/auth/users";
import type { ArtifactChanges } from "@/lib/contract/artifact";
import { classifyArtifact } from "@/lib/contract/classify-artifact";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { artifactExpired, requireArtifact } from "../access";
import { type Artifact, isReady } from "../artifact";
import { cleanFileName } from "../file-labels";
import { storeUriBody } from "../store-remote";
import { addDays, getRetentionPolicy, startRetention } from "./retention";

async function retentionChanges(services: Services, artifact: Artifact, { pinned, expiresAt }: ArtifactChanges) {
  const { db, config } = services;
  const now = services.now();
  if (pinned && expiresAt) {
    throw new AppError("invalid_request", "A pinned file has no expiry. Send either `pinned: true` or `expiresAt`.");
  }
  const { allowPinning, maxDays } = await getRetentionPolicy(db, config);
  const keepsForever = pinned || (expiresAt === null && !artifact.pinned);
  if (keepsForever && !allowPinning)
    throw new AppError("forbidden", "An admin has switched pinning off on this server.");
  if (pinned) return { pinned, expiresAt: null };

  if (expiresAt === undefined) {
    if (pinned === undefined || !artifact.pinned) return {};
    return { pinned, ...(await startRetention(db, config, await getUser(db, artifact.ownerId), now)) };
  }
  if (expiresAt === null && artifact.pinned && pinned === undefined) return {};
  const expiry = expiresAt === null ? null : new Date(expiresAt);
  if (maxDays !== null && (!expiry || expiry > addDays(now, maxDays))) {
    throw new AppError("invalid_request", `Files on this server can be kept for at most ${maxDays} days.`);
  }
  return { pinned: false, expiresAt: expiry, hasCustomExpiry: true };
}

export async function updateArtifact(services: Services, principal: Principal, id: string, changes: ArtifactChanges) {
  const { db } = services;
  let artifact = await requireArtifact(services, principal, id, "write");
  const { description, projectId, tags = artifact.tags } = changes;
  if (projectId !== undefined && projectId !== artifact.projectId) {
    // Moving it takes it from the members of its present project, as deleting would.
    artifact = await requireArtifact(services, principal, id, "delete");
    if (projectId) await requireProjectRole(db, principal, projectId, "editor");
  }
  const labels = { fileName: cleanFileName(changes.fileName ?? artifact.fileName), tags: [...new Set(tags)] };
  const kind = classifyArtifact({ ...artifact, ...labels });
  const retention = await retentionChanges(services, artifact, changes);
  if (changes.pinned) artifact = await storeUriBody(services, artifact);

  // The purge takes the same row lock, so a pin that races it either wins or finds no ready row.
  const [updated] = await db
    .update(artifacts)
    .set({
      kind,
      description,
      reading: changes.reading,
      projectId,
      ...(changes.fileName && { fileName: labels.fileName }),
      ...(changes.tags && { tags: labels.tags }),
      ...retention,
    })
    .where(and(eq(artifacts.id, artifact.id), isReady(services.now())))
    .returning();
  if (!updated) throw artifactExpired(artifact);
  return { ...updated, blob: artifact.blob };
}
