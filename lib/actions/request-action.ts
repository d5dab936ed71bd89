import { and, eq, inArray, sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import { type ActionRow, actions } from "@/db/schema/actions";
import type { Principal } from "@/lib/auth/principal";
import { type ActionPreview, openStatuses } from "@/lib/contract/action";
import { AppError } from "@/lib/errors";
import { hashInput, keyReused } from "@/lib/platform/keyed-calls";
import type { Services } from "@/lib/platform/services";
import { actionDigest } from "./action-digest";
import type { ActionKind } from "./action-kind";
import { queueLook, wakeWorkers } from "./action-queue";
import { expireOverdueActions } from "./find-actions";

const APPROVAL_HOURS = 24;
const MAX_OPEN_ACTIONS = 1000;

export type ActionCall = {
  services: Services;
  principal: Principal;
  conversation?: { id: string };
  idempotencyKey?: string;
};

export type ActionDraft<Args> = {
  title: string;
  /** JSON that holds ids, never links. */
  args: Args;
  preview?: Partial<ActionPreview>;
  /** Has it wait for one of `approverIds`. */
  ask?: boolean;
  /** Default: the requester. */
  approverIds?: string[];
  /** Someone else who may follow it. */
  overseerId?: string;
  /** Puts it on record as denied, for this reason. */
  denial?: string;
  /** Stores what belongs with the action, in its transaction. */
  onCreated?(tx: Database, actionId: string): Promise<unknown>;
};

export const asToolResult = ({ id, status, error }: ActionRow) => ({
  action: { id, status, error: error ?? undefined },
});

async function findRepeat({ services, principal, idempotencyKey }: ActionCall, inputHash: string) {
  if (!idempotencyKey) return undefined;
  const [earlier] = await services.db
    .select()
    .from(actions)
    .where(and(eq(actions.requesterId, principal.userId), eq(actions.idempotencyKey, idempotencyKey)));
  if (earlier && earlier.inputHash !== inputHash) throw keyReused();
  return earlier;
}

async function requireRoom({ services, principal }: ActionCall) {
  const isOpen = and(eq(actions.requesterId, principal.userId), inArray(actions.status, openStatuses));
  if ((await services.db.$count(actions, isOpen)) >= MAX_OPEN_ACTIONS) {
    const message = `You have ${MAX_OPEN_ACTIONS} actions waiting or running. Decide some, or let them finish.`;
    throw new AppError("limit_exceeded", message);
  }
}

function startOf({ ask, denial }: ActionDraft<unknown>, now: Date) {
  if (denial) return { status: "denied", error: { code: "forbidden", message: denial } } as const;
  if (!ask) return { status: "queued", dueAt: sql`now()` } as const;
  return { status: "awaiting_approval", expiresAt: new Date(now.getTime() + APPROVAL_HOURS * 3_600_000) } as const;
}

async function insertAction(
  { services, principal, conversation, idempotencyKey }: ActionCall,
  request: Pick<ActionRow, "kind" | "tool" | "inputHash">,
  draft: ActionDraft<unknown>,
) {
  const now = services.now();
  const { fields = [], texts = [], files = [], warnings = [] } = draft.preview ?? {};
  const content = { ...request, args: draft.args, preview: { fields, texts, files, warnings } };
  const created = await services.db.transaction(async (tx) => {
    const [action] = await tx
      .insert(actions)
      .values({
        ...content,
        ...startOf(draft, now),
        digest: actionDigest(content),
        title: draft.title,
        requesterId: principal.userId,
        requestedBy: principal.email,
        apiKeyId: principal.apiKeyId,
        conversationId: conversation?.id,
        idempotencyKey: idempotencyKey || null,
        approverIds: draft.approverIds ?? [principal.userId],
        overseerId: draft.overseerId,
        createdAt: now,
        updatedAt: now,
      })
      .onConflictDoNothing()
      .returning();
    if (action) await draft.onCreated?.(tx, action.id);
    if (action?.status === "queued") await queueLook(services, tx, action.id);
    return action;
  });
  if (created?.status === "queued") wakeWorkers(services);
  return created;
}

/**
 * Makes a tool's call an action, and gives the tool's result. A repeated `Idempotency-Key` gives the first call's
 * action, and `draft` does not run.
 */
export async function requestAction<Args, State>(
  call: ActionCall,
  { kind, tool, input }: { kind: ActionKind<Args, State>; tool: string; input: unknown },
  draft: () => ActionDraft<Args> | Promise<ActionDraft<Args>>,
) {
  const inputHash = hashInput([tool, input]);
  await expireOverdueActions(call.services);
  let action = await findRepeat(call, inputHash);
  if (!action) {
    await requireRoom(call);
    action = await insertAction(call, { kind: kind.name, tool, inputHash }, await draft());
  }
  // Another call with the same key was stored while this one was drafted.
  action ??= await findRepeat(call, inputHash);
  if (!action) throw new Error("The action was neither stored nor found");
  return asToolResult(action);
}
