import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import { type ActionRow, actions } from "@/db/schema/actions";
import { type Principal, requireScope } from "@/lib/auth/principal";
import { type ActionPreview, type ActionText, type Approval, openStatuses } from "@/lib/contract/action";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { actionDigest } from "./action-digest";
import type { ActionKind } from "./action-kind";
import { queueLook, wakeWorkers } from "./action-queue";
import { requireAction } from "./find-actions";

const isApprover = (principal: Principal, action: ActionRow) =>
  action.approverIds.includes(principal.userId) && principal.scopes.includes("approve");
const isRequester = (principal: Principal, action: ActionRow) =>
  action.requesterId === principal.userId && principal.scopes.includes("tools");

export const canApprove = (principal: Principal, action: ActionRow) =>
  action.status === "awaiting_approval" && isApprover(principal, action);

export const canReject = (principal: Principal, action: ActionRow) =>
  openStatuses.includes(action.status) &&
  !action.effect &&
  (isApprover(principal, action) || isRequester(principal, action));

export function checkTextLengths(texts: ActionText[]) {
  for (const { label, value, maxLength } of texts) {
    if (maxLength && value.length > maxLength) {
      const message = `"${label}" has ${value.length} characters, and may have ${maxLength}. Shorten it.`;
      throw new AppError("invalid_request", message);
    }
  }
}

function corrected(preview: ActionPreview, corrections: Approval["texts"]): ActionPreview {
  const changes = new Map(Object.entries(corrections));
  const names = preview.texts.map(({ name }) => name);
  const stray = [...changes.keys()].find((name) => !names.includes(name));
  if (stray !== undefined) {
    const message = `"${stray}" cannot be corrected. This action's texts are: ${names.join(", ") || "none"}.`;
    throw new AppError("invalid_request", message);
  }
  const texts = preview.texts.map((text) => ({ ...text, value: changes.get(text.name) ?? text.value }));
  checkTextLengths(texts);
  return { ...preview, texts };
}

function tooLate({ status }: ActionRow) {
  if (status === "expired") return new AppError("expired", "This request has expired. Ask for it again.");
  return new AppError("conflict", `It is too late for that: the action's status is "${status}".`);
}

const notAnApprover = () => new AppError("forbidden", "Only one of this action's approvers can decide it.");

/** Of approvals that come together, one queues the action and the others get `conflict`. */
export async function approveAction(
  services: Services,
  principal: Principal,
  { id, kinds, texts, digest }: Approval & { id: string; kinds: ActionKind[] },
): Promise<ActionRow> {
  const action = await requireAction(services, principal, id);
  requireScope(principal, "approve");
  if (!isApprover(principal, action)) throw notAnApprover();
  if (action.status !== "awaiting_approval") throw tooLate(action);
  if (digest !== undefined && digest !== action.digest) {
    throw new AppError("conflict", "This is not what you reviewed: the digest differs. Read the action again.");
  }
  const preview = corrected(action.preview, texts);
  kinds.find(({ name }) => name === action.kind)?.checkCorrections?.(action.args, preview, action.tool);

  const approved = await services.db.transaction(async (tx) => {
    const [row] = await tx
      .update(actions)
      .set({
        status: "queued",
        preview,
        digest: actionDigest({ ...action, preview }),
        decidedBy: principal.email,
        dueAt: sql`now()`,
        updatedAt: services.now(),
      })
      .where(and(eq(actions.id, id), eq(actions.status, "awaiting_approval")))
      .returning();
    if (row) await queueLook(services, tx, id);
    return row;
  });
  if (!approved) throw tooLate(await requireAction(services, principal, id));
  wakeWorkers(services);
  return approved;
}

/** Rejects, withdraws or cancels an action, up to the moment of a call that cannot be taken back. */
export async function rejectAction(services: Services, principal: Principal, id: string): Promise<ActionRow> {
  const action = await requireAction(services, principal, id);
  if (!isRequester(principal, action)) {
    requireScope(principal, "approve");
    if (!isApprover(principal, action)) throw notAnApprover();
  }
  // Stopping work that was approved or needed no approval is a cancellation, and leaves the approver on record.
  const isRefusal = sql`${actions.status} = 'awaiting_approval' and ${isApprover(principal, action)}`;
  const cancellation = JSON.stringify({ cancelledBy: principal.email });
  const [rejected] = await services.db
    .update(actions)
    .set({
      status: "rejected",
      decidedBy: sql`case when ${isRefusal} then ${principal.email} else ${actions.decidedBy} end`,
      result: sql`case when ${isRefusal} then ${actions.result} else ${cancellation}::text::json end`,
      progress: null,
      updatedAt: services.now(),
    })
    .where(and(eq(actions.id, id), inArray(actions.status, openStatuses), isNull(actions.effect)))
    .returning();
  if (!rejected) throw tooLate(await requireAction(services, principal, id));
  return rejected;
}
