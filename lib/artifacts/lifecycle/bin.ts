import { and, eq, inArray, isNotNull, isNull, ne, type SQL } from "drizzle-orm";
import type { Database } from "@/db/database";
import { artifacts, catalogEntries, shares } from "@/db/schema/artifacts";
import { recordAudit } from "@/lib/auth/audit";
import type { Principal } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { artifactExpired, artifactNotFound, requireArtifact } from "../access";
import { type Artifact, stateOf } from "../artifact";
import { keepNewestPinned, lockDocuments, placeRestoredFile } from "../placement";
import { purgeArtifacts } from "./purge-artifacts";

/** Share links end for good: restoring a file must not quietly publish it again. */
export async function moveToBin(db: Database, which: SQL | undefined, now: Date) {
  await db
    .delete(shares)
    .where(inArray(shares.artifactId, db.select({ id: artifacts.id }).from(artifacts).where(which)));
  await db
    .update(artifacts)
    .set({ deletedAt: now })
    .where(and(which, isNull(artifacts.deletedAt)));
}

/** Moves a file to the bin; `permanent` removes its body at once, whether it was in the bin or not. */
export async function deleteArtifact(services: Services, principal: Principal, id: string, { permanent = false } = {}) {
  const artifact = await requireArtifact(services, principal, id, "delete", { inBin: permanent });
  const which = eq(artifacts.id, artifact.id);
  await services.db.transaction(async (tx) => {
    await lockDocuments(tx, [artifact]);
    await moveToBin(tx, which, services.now());
    await keepNewestPinned(tx, which, services.now());
  });
  if (permanent) await purgeArtifacts(services, which);
  await recordAudit(services, principal, { action: permanent ? "file.purged" : "file.deleted", target: artifact.id });
}

/** Takes back an upload that was never sent. It refuses one that someone has since pinned, shared, edited or attached. */
export async function discardUpload(services: Services, principal: Principal, id: string) {
  const { db } = services;
  const artifact = await requireArtifact(services, principal, id, "delete");
  const uses = await Promise.all([
    db.$count(shares, eq(shares.artifactId, artifact.id)),
    db.$count(artifacts, and(eq(artifacts.seriesId, artifact.seriesId), ne(artifacts.id, artifact.id))),
    db.$count(catalogEntries, and(eq(catalogEntries.artifactId, artifact.id), isNotNull(catalogEntries.messageId))),
  ]);
  if (artifact.pinned || artifact.hasCustomExpiry || uses.some(Boolean)) {
    throw new AppError("conflict", `"${artifact.fileName}" is kept or in use, so it stays in the library.`);
  }
  await deleteArtifact(services, principal, id);
}

export async function restoreArtifact(services: Services, principal: Principal, id: string): Promise<Artifact> {
  const named = await requireArtifact(services, principal, id, "delete", { inBin: true });
  return services.db.transaction(async (tx) => {
    const context = { ...services, db: tx };
    await lockDocuments(tx, [named]);
    const artifact = await requireArtifact(context, principal, id, "delete", { inBin: true });
    const state = stateOf(artifact, services.now());
    if (state === "expired") throw artifactExpired(artifact);
    if (state === "ready") return artifact;

    const { count } = await tx
      .update(artifacts)
      .set({ deletedAt: null })
      .where(and(eq(artifacts.id, artifact.id), isNull(artifacts.purgedAt)));
    if (count === 0) throw artifactNotFound();
    await placeRestoredFile(context, principal, artifact);
    return requireArtifact(context, principal, id, "delete");
  });
}
