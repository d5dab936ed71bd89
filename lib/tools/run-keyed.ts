import { requireAction } from "@/lib/actions/find-actions";
import { asToolResult } from "@/lib/actions/request-action";
import { findVisibleArtifacts } from "@/lib/artifacts/access";
import { requireScope } from "@/lib/auth/principal";
import { hashInput, onceForKey } from "@/lib/platform/keyed-calls";
import type { Tool, ToolCall, ToolResult } from "./define-tool";
import { type StoredOutput, toStoredOutput } from "./tool-output";

/** An earlier result, with its action and its files as they are now. */
async function replay({ services, principal }: ToolCall, { artifacts, ...output }: StoredOutput): Promise<ToolResult> {
  const { action } = output as ToolResult;
  if (action) return { ...output, ...asToolResult(await requireAction(services, principal, action.id)) };
  if (!artifacts) return output;
  // The repeat may come with another of the user's API keys, which must not get links that it could not have made.
  requireScope(principal, "write");
  const ids = artifacts.map(({ id }) => id);
  return { ...output, artifacts: await findVisibleArtifacts(services, principal, ids) };
}

/** Calls `run`, unless an earlier call with this call's `Idempotency-Key` has a result. */
export async function runKeyed(tool: Tool, input: unknown, call: ToolCall, run: () => Promise<ToolResult>) {
  const { services, principal, conversation, idempotencyKey: key, signal } = call;
  if (!key || tool.readOnly) return run();
  const inputHash = hashInput([tool.name, input, conversation?.id]);
  let result: ToolResult | undefined;
  const output = await onceForKey(services, { userId: principal.userId, key, inputHash, signal }, async () => {
    result = await run();
    return toStoredOutput(result);
  });
  return result ?? replay(call, output);
}
