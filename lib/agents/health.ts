import type { Health } from "@/lib/contract/agent";
import { describeError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";

/** What a contact just now with an agent or an MCP server showed. */
export function healthOf({ now }: Services, error?: unknown): Health {
  return { ok: !error, message: error ? describeError(error).message : null, checkedAt: now().toISOString() };
}
