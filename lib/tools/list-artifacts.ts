import { z } from "zod";
import { listArtifacts } from "@/lib/artifacts/catalog/list-artifacts";
import { requireScope } from "@/lib/auth/principal";
import { artifactFilterSchema } from "@/lib/contract/artifact";
import { AppError } from "@/lib/errors";
import { defineTool } from "./define-tool";

const PAGE_SIZE = 50;

export const listArtifactsTool = defineTool({
  name: "list_artifacts",
  title: "Find files",
  description: `Lists files with their ids, newest first, ${PAGE_SIZE} at a time: this conversation's, or the user's whole library.`,
  need: { words: "library uploaded earlier" },
  requires: { artifacts: true },
  readOnly: true,
  input: z.object({
    q: artifactFilterSchema.shape.q,
    scope: z
      .enum(["conversation", "library"])
      .optional()
      .describe("Default: the conversation in a chat, else the library."),
    cursor: z
      .string()
      .regex(/^\d{0,15}$/)
      .optional()
      .describe("`nextCursor` of the page before."),
  }),
  async run({ q, scope, cursor }, { services, principal, conversation, caller }) {
    requireScope(principal, "read");
    if (scope === "conversation" && !conversation) {
      throw new AppError(
        "invalid_request",
        'This call is in no conversation. Add ?conversationId=, or use the scope "library".',
      );
    }
    // An MCP client did not choose its session, and has come for the user's files.
    const isLibrary = scope ? scope === "library" : caller === "mcp";
    const conversationId = isLibrary ? undefined : conversation?.id;
    return listArtifacts(services, principal, {
      q,
      conversationId,
      limit: PAGE_SIZE,
      cursor: Number(cursor) ? cursor : undefined,
    });
  },
});
