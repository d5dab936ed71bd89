import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import { type Database, only } from "@/db/database";
import { type ActionRow, actions } from "@/db/schema/actions";
import type { Principal } from "@/lib/auth/principal";
import { type ActionPreview, openStatuses } from "@/lib/contract/action";
import { AppError } from "@/lib/errors";
import { hashInput, settleKey } from "@/lib/platform/keyed-calls";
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
  caller?: string;
  /** Given only inside `onceForKey`. */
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

const openActionsOf = ({ userId }: Principal) =>
  and(eq(actions.requesterId, userId), inArray(actions.status, openStatuses));

/** A model gives no key, and repeats calls: twice in one step, or when it is asked again. They share an open action. */
async function findOpenTwin(db: Database, { principal, conversation, caller }: ActionCall, inputHash: string) {
  if (caller !== "model") return undefined;
  const isHere = conversation ? eq(actions.conversationId, conversation.id) : isNull(actions.conversationId);
  const [twin] = await db
    .select()
    .from(actions)
    .where(and(openActionsOf(principal), isHere, eq(actions.inputHash, inputHash)))
    .limit(1);
  return twin;
}

async function requireRoom({ services, principal }: ActionCall) {
  if ((await services.db.$count(actions, openActionsOf(principal))) >= MAX_OPEN_ACTIONS) {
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
  call: ActionCall,
  request: Pick<ActionRow, "kind" | "tool" | "inputHash">,
  draft: ActionDraft<unknown>,
) {
  const { services, principal, conversation, idempotencyKey: key } = call;
  const now = services.now();
  const { fields = [], texts = [], files = [], warnings = [] } = draft.preview ?? {};
  const content = { ...request, args: draft.args, preview: { fields, texts, files, warnings } };
  const created = await services.db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext(${request.inputHash}))`);
    const twin = await findOpenTwin(tx, call, request.inputHash);
    if (twin) return twin;
    const inserted = await tx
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
        approverIds: draft.approverIds ?? [principal.userId],
        overseerId: draft.overseerId,
        createdAt: now,
        updatedAt: now,
      })
      .returning();
    const action = only(inserted);
    await draft.onCreated?.(tx, action.id);
    if (key && !draft.denial) {
      await settleKey(tx, { userId: principal.userId, key }, { output: asToolResult(action), actionId: action.id });
    }
    if (action.status === "queued") await queueLook(services, tx, action.id);
    return action;
  });
  if (created.status === "queued") wakeWorkers(services);
  return created;
}

/** Makes a tool's call an action, and gives the tool's result. */
export async function requestAction<Args, State>(
  call: ActionCall,
  { kind, tool, input }: { kind: ActionKind<Args, State>; tool: string; input: unknown },
  draft: () => ActionDraft<Args> | Promise<ActionDraft<Args>>,
) {
  const inputHash = hashInput([tool, input]);
  await expireOverdueActions(call.services);
  const twin = await findOpenTwin(call.services.db, call, inputHash);
  if (twin) return asToolResult(twin);
  await requireRoom(call);
  return asToolResult(await insertAction(call, { kind: kind.name, tool, inputHash }, await draft()));
}
