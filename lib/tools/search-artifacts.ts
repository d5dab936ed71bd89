import { z } from "zod";
import { requireScope } from "@/lib/auth/principal";
import { searchPassages } from "@/lib/search/search-passages";
import { defineTool } from "./define-tool";
import { searchForm } from "./forms/file-forms";
import { scopeOf, scopeSchema } from "./search-scope";

type Passage = { artifactId: string; fileName: string; page?: number; text: string };

const asText = (text: string) => text.replace(/\s+/g, " ").replace(/[!-/:-@[-`{-~]/g, "\\$&");

export const searchArtifacts = defineTool({
  name: "search_artifacts",
  title: "Search in files",
  description:
    "Finds passages inside many or long files, with their pages. Best first. Cite one as [short label](artifact:ID#page=N).",
  need: { words: "find mention say clause contract documents project library", views: ["pdf", "document"] },
  form: searchForm,
  requires: { artifacts: true },
  readOnly: true,
  input: z.object({
    query: z.string().trim().min(1).max(500).describe('Key words. Put an "exact phrase" in quotes.'),
    scope: scopeSchema.describe("Default: this conversation and its project, else the library."),
    limit: z.number().int().min(1).max(50).default(8),
  }),
  replyText({ passages }) {
    const quotes = (passages as Passage[]).map(
      ({ artifactId, fileName, page, text }) =>
        `> ${asText(text)} [${asText(fileName)}](artifact:${artifactId}#${page ? `page=${page}` : "passage"})`,
    );
    return quotes.join("\n\n") || "No passage matches.";
  },
  async run({ query, scope: name, limit }, call) {
    requireScope(call.principal, "read");
    const scope = scopeOf(name, call);
    if (!name && scope.conversationId) scope.projectId = call.conversation?.projectId ?? undefined;
    return searchPassages(call.services, call.principal, { query, scope, limit, signal: call.signal });
  },
});
