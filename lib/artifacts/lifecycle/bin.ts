import { and, eq, inArray, isNull, type SQL } from "drizzle-orm";
import type { Database } from "@/db/database";
import { artifacts, shares } from "@/db/schema/artifacts";
import { recordAudit } from "@/lib/auth/audit";
import type { Principal } from "@/lib/auth/principal";
import { getUser } from "@/lib/auth/users";
import type { Services } from "@/lib/platform/services";
import { artifactNotFound, requireArtifact } from "../access";
import type { Artifact } from "../artifact";
import { purgeArtifacts } from "./purge-artifacts";
import { startRetention } from "./retention";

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
  await moveToBin(services.db, which, services.now());
  if (permanent) await purgeArtifacts(services, which);
  await recordAudit(services, principal, { action: permanent ? "file.purged" : "file.deleted", target: artifact.id });
}

/** A file whose expiry passed while it was in the bin starts a new period. */
export async function restoreArtifact(services: Services, principal: Principal, id: string): Promise<Artifact> {
  const { db, config } = services;
  const now = services.now();
  const artifact = await requireArtifact(services, principal, id, "delete", { inBin: true });
  const lapsed = artifact.deletedAt && artifact.expiresAt && artifact.expiresAt <= now;
  const retention = lapsed ? await startRetention(db, config, await getUser(db, artifact.ownerId), now) : {};
  const [restored] = await db
    .update(artifacts)
    .set({ deletedAt: null, ...retention })
    .where(and(eq(artifacts.id, artifact.id), isNull(artifacts.purgedAt)))
    .returning();
  if (!restored) throw artifactNotFound();
  return { ...restored, blob: artifact.blob };
}
