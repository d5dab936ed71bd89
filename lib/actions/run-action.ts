import { setTimeout } from "node:timers/promises";
import type { ActionRow } from "@/db/schema/actions";
import { requireConversation } from "@/lib/access/conversation-access";
import { replaceLinksWithIds, withoutLinks } from "@/lib/artifacts/links/link-text";
import { describeError, isAppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { actionDigest } from "./action-digest";
import { ActionEnded, type ActionJob, type ActionKind, type ActionResult, RunLater } from "./action-kind";
import { type ActionChange, actionLease, isClaimed, putOff, updateClaimed } from "./action-lease";
import { requesterOf } from "./requester-of";

const MAX_INTERRUPTIONS = 5;

const interrupted = () =>
  new ActionEnded(
    "unknown",
    "outcome_unknown",
    "This was cut off on its way out, so it may or may not have happened. Check there before you ask again.",
  );

/** What one attempt holds. `action.effect` follows the row. */
function startAttempt(services: Services, action: ActionRow) {
  const lost = new AbortController();
  const signal = AbortSignal.any([lost.signal, services.background.signal]);

  async function write(change: ActionChange) {
    if (!(await updateClaimed(services.db, action, change))) lost.abort();
    lost.signal.throwIfAborted();
  }

  async function setEffect(effect: ActionRow["effect"], change?: ActionChange) {
    await write({ effect, ...change });
    action.effect = effect;
  }

  const controls: Omit<ActionJob, "principal"> = {
    services,
    action,
    signal,
    state: action.state ?? undefined,
    progress(message, fraction) {
      action.progress = { message: replaceLinksWithIds(message), fraction };
    },
    sleep: (seconds) => setTimeout(seconds * 1000, undefined, { signal }),
    remember: (state) => setEffect(null, { state }),
    async once(call, { memo, wasRefused = isAppError } = {}) {
      signal.throwIfAborted();
      await setEffect(typeof memo === "function" ? {} : { memo });
      const result = await call().catch(async (error) => {
        if (wasRefused(error) && !signal.aborted) await setEffect(null);
        throw error;
      });
      if (typeof memo === "function") await setEffect({ memo: memo(result) });
      return result;
    },
  };
  const alongWith = () => ({ progress: action.progress });
  return { controls, holding: { db: services.db, row: isClaimed(action), alongWith, onLost: () => lost.abort() } };
}

async function perform(kind: ActionKind | undefined, controls: Omit<ActionJob, "principal">): Promise<ActionResult> {
  const { services, action } = controls;
  if (!kind) throw new Error(`No action kind is named ${action.kind}`);
  const principal = await requesterOf(services, action);
  if (action.effect) {
    const { memo } = action.effect;
    const recovered = memo && (await kind.recover?.(action.args, { ...controls, principal }, memo));
    if (!recovered) throw interrupted();
    return recovered;
  }
  if (action.interruptions >= MAX_INTERRUPTIONS) {
    throw new ActionEnded("failed", "internal", `The server stopped ${MAX_INTERRUPTIONS} times while it ran this.`);
  }
  if (actionDigest(action) !== action.digest) {
    throw new ActionEnded("denied", "conflict", "This is no longer what was approved. Ask again.");
  }
  const { conversationId } = action;
  const conversation = conversationId
    ? await requireConversation(services.db, principal, conversationId, "write")
    : undefined;
  return kind.run(action.args, { ...controls, principal, conversation });
}

function endOf({ log }: Services, action: ActionRow, error: unknown): ActionEnded {
  if (error instanceof ActionEnded) return error;
  if (!isAppError(error)) log.error({ err: error, actionId: action.id }, "An action failed");
  if (action.effect) return interrupted();
  const { code, message } = describeError(error);
  return new ActionEnded(code === "forbidden" ? "denied" : "failed", code, message);
}

/** Runs a claimed action, and records how it ended. */
export async function runAction(services: Services, kind: ActionKind | undefined, action: ActionRow) {
  const { controls, holding } = startAttempt(services, action);
  let end: ActionChange;
  try {
    const { artifacts = [], ...result } = await actionLease.hold(holding, () => perform(kind, controls));
    end = { status: kind?.endsAs ?? "done", result: withoutLinks(result), artifactIds: artifacts.map(({ id }) => id) };
  } catch (error) {
    if (error instanceof RunLater) return putOff(services, action, error.seconds, error.message);
    if (controls.signal.aborted) return putOff(services, action, 0, "Waiting for the server to start again");
    const { status, code, message } = endOf(services, action, error);
    end = { status, error: { code, message: replaceLinksWithIds(message) } };
  }
  await updateClaimed(services.db, action, { ...end, progress: null, updatedAt: services.now() });
}
