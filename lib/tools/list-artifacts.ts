import { z } from "zod";
import { requireScope } from "@/lib/auth/principal";
import { artifactFilterSchema } from "@/lib/contract/artifact";
import { searchLibrary } from "@/lib/search/search-library";
import { defineTool } from "./define-tool";
import { listForm } from "./forms/file-forms";
import { scopeOf, scopeSchema } from "./search-scope";

const PAGE_SIZE = 50;

export const listArtifactsTool = defineTool({
  name: "list_artifacts",
  title: "Find files",
  description: `Lists files with their ids, newest first, ${PAGE_SIZE} at a time: this conversation's, its project's, or the user's whole library.`,
  need: { words: "library uploaded earlier" },
  form: listForm,
  requires: { artifacts: true },
  readOnly: true,
  input: z.object({
    q: artifactFilterSchema.shape.q,
    scope: scopeSchema.describe("Default: the conversation in a chat, else the library."),
    cursor: z
      .string()
      .regex(/^\d{0,15}$/)
      .optional()
      .describe("`nextCursor` of the page before."),
  }),
  async run({ q, scope, cursor }, call) {
    requireScope(call.principal, "read");
    const { artifacts, nextCursor } = await searchLibrary(call.services, call.principal, {
      q,
      ...scopeOf(scope, call),
      limit: PAGE_SIZE,
      cursor: Number(cursor) ? cursor : undefined,
    });
    return { artifacts, nextCursor };
  },
});
