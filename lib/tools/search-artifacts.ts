import { z } from "zod";
import { requireScope } from "@/lib/auth/principal";
import type { SearchResult } from "@/lib/contract/search";
import { searchPassages } from "@/lib/search/search-passages";
import { defineTool } from "./define-tool";
import { searchForm } from "./forms/file-forms";
import { scopeOf, scopeSchema } from "./search-scope";

export const searchArtifacts = defineTool({
  name: "search_artifacts",
  title: "Search in files",
  description:
    "Finds passages inside many or long files, with their pages. Best first. Cite one as [short label](artifact:ID#page=N).",
  need: { words: "find mention clause contract documents project library", views: ["pdf", "document"] },
  form: searchForm,
  requires: { artifacts: true },
  readOnly: true,
  input: z.object({
    query: z.string().trim().min(1).max(500).describe('Key words. Put an "exact phrase" in quotes.'),
    scope: scopeSchema.describe("Default: this conversation and its project, else the library."),
    limit: z.number().int().min(1).max(50).default(8),
  }),
  replyText: ({ passages }) =>
    (passages as unknown[]).length > 0 ? "Choose a passage to open its file there." : "No passage matches.",
  async run({ query, scope: name, limit }, call) {
    requireScope(call.principal, "read");
    const scope = scopeOf(name, call);
    if (!name && scope.conversationId) scope.projectId = call.conversation?.projectId ?? undefined;
    const result = await searchPassages(call.services, call.principal, { query, scope, limit, signal: call.signal });
    return { ...result, ...(call.caller === "person" && { isDirect: true }) } satisfies SearchResult;
  },
});
