import { and, eq, inArray } from "drizzle-orm";
import { type ActionRow, actions } from "@/db/schema/actions";
import { users } from "@/db/schema/users";
import { findVisibleArtifacts } from "@/lib/artifacts/access";
import { findVisibleIds } from "@/lib/artifacts/links/as-seen-by";
import { withoutLinks } from "@/lib/artifacts/links/link-text";
import { presentArtifacts } from "@/lib/artifacts/links/links";
import type { Principal } from "@/lib/auth/principal";
import type { Action } from "@/lib/contract/action";
import type { Services } from "@/lib/platform/services";
import { canApprove, canReject } from "./decide-action";
import { expireOverdueActions } from "./find-actions";

async function presentResult(services: Services, principal: Principal, { result, artifactIds }: ActionRow) {
  if (!result || artifactIds.length === 0 || !principal.scopes.includes("read")) return result ?? undefined;
  const artifacts = await findVisibleArtifacts(services, principal, artifactIds);
  return { ...result, artifacts: await presentArtifacts(services, principal, artifacts) };
}

export async function presentActions(services: Services, principal: Principal, rows: ActionRow[]): Promise<Action[]> {
  const approverIds = [...new Set(rows.flatMap((row) => row.approverIds))];
  const approvers = await services.db
    .select({ id: users.id, email: users.email })
    .from(users)
    .where(inArray(users.id, approverIds));
  const conversationIds = rows.map((row) => row.conversationId);
  const visibleIds = await findVisibleIds(services.db, principal.userId, conversationIds);
  return Promise.all(
    rows.map(async (row) => ({
      id: row.id,
      status: row.status,
      result: await presentResult(services, principal, row),
      error: row.error ?? undefined,
      tool: row.tool,
      title: row.title,
      preview: row.preview,
      digest: row.digest,
      progress: row.progress ?? undefined,
      requestedBy: row.requestedBy,
      approvers: approvers.filter(({ id }) => row.approverIds.includes(id)).map(({ email }) => email),
      decidedBy: row.decidedBy,
      canApprove: canApprove(principal, row),
      canReject: canReject(principal, row),
      conversationId: visibleIds.has(row.conversationId ?? "") ? row.conversationId : null,
      expiresAt: row.expiresAt?.toISOString() ?? null,
      createdAt: row.createdAt.toISOString(),
      updatedAt: row.updatedAt.toISOString(),
    })),
  );
}

export const presentAction = async (services: Services, principal: Principal, row: ActionRow) =>
  (await presentActions(services, principal, [row]))[0] as Action;

/** How a conversation's actions stand now, for its model: files by id and name, and no link. */
export async function describeActions(
  services: Services,
  principal: Principal,
  { ids, conversationId }: { ids: string[]; conversationId: string },
) {
  if (ids.length === 0) return [];
  await expireOverdueActions(services);
  const rows = await services.db
    .select()
    .from(actions)
    .where(and(inArray(actions.id, ids), eq(actions.conversationId, conversationId)));
  const visible = await findVisibleArtifacts(
    services,
    principal,
    rows.flatMap((row) => row.artifactIds),
  );
  return rows.map(({ id, status, result, error, decidedBy, preview, artifactIds }) => {
    const artifacts = visible
      .filter((artifact) => artifactIds.includes(artifact.id))
      .map(({ id, fileName, contentType, sizeBytes }) => ({ id, fileName, contentType, sizeBytes }));
    const texts = Object.fromEntries(preview.texts.map(({ name, value }) => [name, value]));
    return withoutLinks({
      id,
      status,
      decidedBy: decidedBy ?? undefined,
      finalTexts: decidedBy && preview.texts.length > 0 ? texts : undefined,
      result: result ? { ...result, artifacts: artifacts.length > 0 ? artifacts : undefined } : undefined,
      error: error ?? undefined,
    });
  });
}
