import { z } from "zod";
import { AppError } from "@/lib/errors";
import type { Scope } from "@/lib/search/scoped-files";
import type { ToolCall } from "./define-tool";

export const scopeSchema = z.enum(["conversation", "project", "library"]).optional();

/** Where a tool looks for files. With no scope named, that is the call's conversation, or else the library. */
export function scopeOf(name: z.infer<typeof scopeSchema>, { conversation, caller }: ToolCall): Scope {
  // An MCP client did not choose its session, and has come for the user's files.
  if (name === "library" || (!name && (caller === "mcp" || !conversation))) return {};
  if (!conversation) {
    throw new AppError(
      "invalid_request",
      'This call is in no conversation. Add ?conversationId=, or use the scope "library".',
    );
  }
  if (name !== "project") return { conversationId: conversation.id };
  if (conversation.projectId) return { projectId: conversation.projectId };
  throw new AppError(
    "invalid_request",
    'This conversation is in no project. Use the scope "conversation" or "library".',
  );
}
