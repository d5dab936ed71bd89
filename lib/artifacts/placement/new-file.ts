import { and, desc, eq, max } from "drizzle-orm";
import { type Database, only } from "@/db/database";
import { type ArtifactRow, artifacts } from "@/db/schema/artifacts";
import { conversations } from "@/db/schema/conversations";
import { requireConversation } from "@/lib/access/conversation-access";
import { mayAddTo, requireProjectRole } from "@/lib/access/project-access";
import type { Principal } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { type Artifact, isReady } from "../artifact";
import { lockOwner } from "../blobs/quota";
import { addDays, getRetentionPolicy, startRetention } from "../lifecycle/retention";
import { lockDocuments, versionsOf } from "./document";

/** Whose a new artifact is, and where it goes. A file in a project's conversation joins that project. */
export type Placement = { ownerId: string; conversationId?: string | null; projectId?: string | null };

export type NewFile = {
  /** Makes it the next version of this artifact, on which the caller has checked `write`. */
  replaces?: Artifact;
  /** Refuses with `conflict` when `replaces` is no longer the newest version. */
  ifNewest?: boolean;
  /** It expires after this many days, or after its owner's period if that is shorter. */
  keepDays?: number;
};

type Context = Pick<Services, "db" | "config" | "now">;

/** Checks that the principal may add files there, so that a refusal comes before the bytes do. */
export async function requirePlacement(
  { db }: Services,
  principal: Principal,
  { conversationId, projectId }: Omit<Placement, "ownerId">,
): Promise<Placement> {
  const conversation = conversationId ? await requireConversation(db, principal, conversationId, "write") : undefined;
  if (projectId) await requireProjectRole(db, principal, projectId, "editor");
  if (projectId && conversation?.projectId && conversation.projectId !== projectId) {
    throw new AppError("invalid_request", "That conversation is in another project. Leave projectId out.");
  }
  return { ownerId: principal.userId, conversationId, projectId };
}

async function findWritableConversation(tx: Database, { ownerId, conversationId }: Placement) {
  if (!conversationId) return undefined;
  const [found] = await tx.select().from(conversations).where(eq(conversations.id, conversationId)).for("key share");
  const mayWrite = found?.projectId ? await mayAddTo(tx, ownerId, found.projectId) : found?.ownerId === ownerId;
  return mayWrite ? found : undefined;
}

/** The document that a new version joins. Someone who may no longer add to it begins a private one instead. */
async function findDocument({ db, now }: Context, ownerId: string, { replaces, ifNewest }: NewFile) {
  if (!replaces) return undefined;
  await lockDocuments(db, [replaces]);
  const [previous] = await db.select().from(artifacts).where(eq(artifacts.id, replaces.id));
  const mayAdd = previous?.projectId ? await mayAddTo(db, ownerId, previous.projectId) : previous?.ownerId === ownerId;
  if (!previous || !mayAdd) return { versions: [replaces], place: { projectId: null } };

  const { seriesId, projectId } = previous;
  const { version, pinned, expiresAt } = artifacts;
  const versions = await db
    .select({ version, pinned, expiresAt })
    .from(artifacts)
    .where(and(versionsOf(previous), isReady(now())))
    .orderBy(desc(version));
  if (ifNewest && versions[0] && versions[0].version > previous.version) {
    const message = `Version ${versions[0].version} is newer than the one that you changed. Compare with it first.`;
    throw new AppError("conflict", message);
  }
  const { last } = only(
    await db
      .select({ last: max(version) })
      .from(artifacts)
      .where(eq(artifacts.seriesId, seriesId)),
  );
  return { versions, place: { projectId, seriesId, version: (last ?? 0) + 1 } };
}

/** A new version has its document's pin, and does not expire before the version that it follows. */
async function inheritedKeeping(
  { db, config, now }: Context,
  versions: Pick<ArtifactRow, "pinned" | "expiresAt">[],
  ownExpiry: Date | null,
) {
  if (versions.some(({ pinned }) => pinned)) return { pinned: true, expiresAt: null };
  const expiry = versions[0]?.expiresAt;
  if (expiry === undefined || !ownExpiry || (expiry && expiry <= ownExpiry)) return {};
  const { maxDays } = await getRetentionPolicy(db, config);
  const limit = maxDays === null ? null : addDays(now(), maxDays);
  return { expiresAt: limit && (!expiry || expiry > limit) ? limit : expiry, hasCustomExpiry: true };
}

/**
 * Decides where a new artifact lies and how long it stays, and locks its owner. An upload or a tool can take hours, so
 * it goes by the rights that the owner has now: what may no longer go where it was meant to is kept as a private file.
 */
export async function placeNewFile(context: Context, id: string, input: Placement & NewFile) {
  const { db, config } = context;
  const { ownerId, keepDays } = input;
  const now = context.now();
  const document = await findDocument(context, ownerId, input);
  const conversation = await findWritableConversation(db, input);
  const named = input.projectId && (await mayAddTo(db, ownerId, input.projectId)) ? input.projectId : null;
  const owner = await lockOwner(db, ownerId);
  if (owner.disabledAt) throw new AppError("unauthenticated", "This account is disabled. Ask an admin.");

  const period = await startRetention(db, config, owner, now);
  const cap = keepDays === undefined ? undefined : addDays(now, keepDays);
  const fields = {
    ownerId,
    conversationId: conversation?.id,
    projectId: conversation?.projectId ?? named,
    seriesId: id,
    ...document?.place,
    ...period,
    ...(cap && (!period.expiresAt || cap < period.expiresAt) && { expiresAt: cap, hasCustomExpiry: true }),
    ...(document && (await inheritedKeeping(context, document.versions, period.expiresAt))),
  };
  return { owner, fields };
}
