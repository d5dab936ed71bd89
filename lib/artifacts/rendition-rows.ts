import { and, eq, exists, gt, inArray, isNotNull, isNull, lt, or, sql } from "drizzle-orm";
import { alias, type PgColumn } from "drizzle-orm/pg-core";
import type { Database } from "@/db/database";
import { artifacts, renditions } from "@/db/schema/artifacts";
import { blobs } from "@/db/schema/blobs";
import { defineLease } from "@/lib/platform/lease";
import type { Services } from "@/lib/platform/services";
import type { Artifact } from "./artifact";
import { releaseBlobs } from "./blobs/remove-blob";

// Each artifact has its own row for a rendition, which is purged with it. The rows of one owner's equal files, which
// share a blob, point at the same made bytes. Different owners share nothing, so that speed tells nobody what others have.

export const UNUSED_DAYS = 30;

export const renditionLease = defineLease(renditions, "leaseExpiresAt", { seconds: 30, renewEverySeconds: 0.5 });

export const rowOf = (artifact: Artifact, name: string) =>
  and(eq(renditions.artifactId, artifact.id), eq(renditions.name, name));

export const sourceIdOf = (artifact: Artifact) => artifact.blobId ?? artifact.id;

export function rowsOfEqualFiles(db: Database, artifact: Artifact, name: string) {
  if (!artifact.blobId) return rowOf(artifact, name);
  const equal = db.select({ id: artifacts.id }).from(artifacts).where(eq(artifacts.blobId, artifact.blobId));
  return and(
    or(eq(renditions.artifactId, artifact.id), inArray(renditions.artifactId, equal)),
    eq(renditions.name, name),
  );
}

export async function findMade<Summary>(db: Database, artifact: Artifact, name: string) {
  const [found] = await db
    .select({ summary: renditions.summary, expiresAt: renditions.expiresAt, blob: blobs })
    .from(renditions)
    .innerJoin(blobs, eq(blobs.id, renditions.blobId))
    .where(rowOf(artifact, name));
  return found && { ...found, summary: found.summary?.value as Summary };
}

type NewRow = { name: string; expiresAt: Date | null };

/** Gives the artifact what was made from an equal file, if anything was. */
export function adoptMade(db: Database, artifact: Artifact, { name, expiresAt }: NewRow) {
  return db.transaction(async (tx) => {
    // The lock keeps a purge from releasing the bytes before our row points at them.
    const [made] = await tx
      .select({ blobId: renditions.blobId, summary: renditions.summary })
      .from(renditions)
      .where(and(rowsOfEqualFiles(tx, artifact, name), isNotNull(renditions.blobId)))
      .limit(1)
      .for("key share");
    if (!made) return false;
    await tx
      .insert(renditions)
      .values({ artifactId: artifact.id, name, expiresAt, ...made })
      .onConflictDoUpdate({
        target: [renditions.artifactId, renditions.name],
        set: made,
        setWhere: isNull(renditions.blobId),
      });
    return true;
  });
}

/** Takes the lease on making it, unless it is made or being made for this file or an equal one. */
export function claimMaking(db: Database, artifact: Artifact, { name, expiresAt }: NewRow) {
  return db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtextextended(${`${sourceIdOf(artifact)}:${name}`}, 0))`);
    const isTaken = or(isNotNull(renditions.blobId), renditionLease.isHeld);
    if (await tx.$count(renditions, and(rowsOfEqualFiles(tx, artifact, name), isTaken))) return false;
    const fields = { progress: 0, expiresAt, ...renditionLease.taken };
    await tx
      .insert(renditions)
      .values({ artifactId: artifact.id, name, ...fields })
      .onConflictDoUpdate({ target: [renditions.artifactId, renditions.name], set: fields });
    return true;
  });
}

const recipeOf = (name: PgColumn) => sql`substring(${name} from '^([^@]*)-[0-9]{1,9}(?:@|$)')`;
const versionOf = (name: PgColumn) => sql`substring(${name} from '^[^@]*-([0-9]{1,9})(?:@|$)')::int`;

/** Removes renditions that nobody has used for a month, and those that a later version of their recipe has replaced. */
export async function sweepRenditions(services: Services) {
  const { db } = services;
  const other = alias(renditions, "other");
  const isReplacement = and(
    eq(other.artifactId, renditions.artifactId),
    eq(recipeOf(other.name), recipeOf(renditions.name)),
    gt(versionOf(other.name), versionOf(renditions.name)),
  );
  const isReplaced = exists(db.select({ name: other.name }).from(other).where(isReplacement));
  const removed = await db
    .delete(renditions)
    .where(and(isNotNull(renditions.expiresAt), or(lt(renditions.expiresAt, services.now()), isReplaced)))
    .returning({ blobId: renditions.blobId });
  const blobIds = removed.flatMap(({ blobId }) => blobId ?? []);
  for (let at = 0; at < blobIds.length; at += 500) await releaseBlobs(services, blobIds.slice(at, at + 500));
  return { outdatedRenditions: removed.length };
}
