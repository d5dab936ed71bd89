import { and, type Column, eq, exists, gt, isNull, not, or, type SQL, sql } from "drizzle-orm";
import { type Database, only } from "@/db/database";
import { artifacts, shares } from "@/db/schema/artifacts";
import { users } from "@/db/schema/users";
import { editsProject } from "@/lib/access/project-access";
import { recordAudit } from "@/lib/auth/audit";
import type { Principal } from "@/lib/auth/principal";
import type { Share, SharePage } from "@/lib/contract/share";
import { AppError } from "@/lib/errors";
import { newestFirst, type PageQuery } from "@/lib/platform/cursor";
import type { Services } from "@/lib/platform/services";
import { requireArtifact } from "../access";
import { isReady } from "../artifact";
import { signLinkToken } from "./link-token";

const MAX_SHARES_PER_FILE = 100;

function selectShares(db: Database) {
  const { id, fileName, contentType, kind, expiresAt } = artifacts;
  return db
    .select({
      id: shares.id,
      expiresAt: shares.expiresAt,
      createdAt: shares.createdAt,
      createdBy: users.email,
      artifact: { id, fileName, contentType, kind, expiresAt },
    })
    .from(shares)
    .innerJoin(artifacts, eq(artifacts.id, shares.artifactId))
    .innerJoin(users, eq(users.id, shares.createdBy));
}

/** The token follows from the row, so the link can be shown again although it is stored nowhere. */
function present({ secrets, baseUrl }: Services, row: Awaited<ReturnType<typeof selectShares>>[number]): Share {
  const { id, artifact } = row;
  const claims = { artifactId: artifact.id, signerId: id, purpose: "share", expiresAtSeconds: 0 } as const;
  const token = signLinkToken(secrets.signingKeys, claims);
  return {
    ...row,
    url: `${baseUrl}/s/${token}`,
    downloadUrl: `${baseUrl}/api/artifacts/${artifact.id}?token=${token}`,
    expiresAt: row.expiresAt?.toISOString() ?? null,
    createdAt: row.createdAt.toISOString(),
    artifact: { ...artifact, expiresAt: artifact.expiresAt?.toISOString() ?? null },
  };
}

export const isRunning = (now: Date) => or(isNull(shares.expiresAt), gt(shares.expiresAt, now));

const mayShare = (userId: Column | string) =>
  sql`(${artifacts.ownerId} = ${userId} or ${editsProject(userId, artifacts.projectId)})`;

/** A link has the rights that its maker has now. */
const isBacked = and(mayShare(shares.createdBy), isNull(users.disabledAt));

export async function createShare(services: Services, principal: Principal, id: string, expiresAt: Date | null) {
  const { db } = services;
  const now = services.now();
  const { id: artifactId } = await requireArtifact(services, principal, id, "share");
  if (expiresAt && expiresAt <= now) throw new AppError("invalid_request", "The link's expiry must be in the future.");
  if ((await db.$count(shares, and(eq(shares.artifactId, artifactId), isRunning(now)))) >= MAX_SHARES_PER_FILE) {
    throw new AppError("limit_exceeded", `A file can have ${MAX_SHARES_PER_FILE} share links. Revoke one first.`);
  }
  const values = { artifactId, createdBy: principal.userId, expiresAt, createdAt: now };
  const share = only(await db.insert(shares).values(values).returning());
  await recordAudit(services, principal, { action: "share.created", target: artifactId, details: { expiresAt } });
  return present(services, only(await selectShares(db).where(eq(shares.id, share.id))));
}

/** The working links that the principal can revoke, whoever made them. */
export async function listShares(
  services: Services,
  principal: Principal,
  { artifactId, ...query }: PageQuery & { artifactId?: string },
): Promise<SharePage> {
  const { db } = services;
  const now = services.now();
  const page = newestFirst(shares, query);
  const ofFile = artifactId ? eq(shares.artifactId, artifactId) : undefined;
  const { rows, nextCursor } = page.cut(
    await selectShares(db)
      .where(and(mayShare(principal.userId), isBacked, isRunning(now), isReady(now), ofFile, page.where))
      .orderBy(...page.order)
      .limit(page.limit),
  );
  return { shares: rows.map((row) => present(services, row)), nextCursor };
}

export async function revokeShare(services: Services, principal: Principal, id: string) {
  const { db } = services;
  const [share] = await db.select().from(shares).where(eq(shares.id, id));
  const notFound = new AppError("not_found", "There is no such share link, or you have no access to its file.");
  if (!share) throw notFound;
  await requireArtifact(services, principal, share.artifactId, "share").catch((error) => {
    if (error.code !== "expired") throw error.code === "not_found" ? notFound : error;
  });
  await db.delete(shares).where(eq(shares.id, id));
  await recordAudit(services, principal, { action: "share.revoked", target: share.artifactId });
}

/** Ends for good the links to these files whose makers may no longer share them, so that rejoining revives none. */
export async function revokeLapsedShares(db: Database, which: SQL | undefined) {
  const lapsed = and(eq(artifacts.id, shares.artifactId), which, not(mayShare(shares.createdBy)));
  await db.delete(shares).where(exists(db.select({ id: artifacts.id }).from(artifacts).where(lapsed)));
}
