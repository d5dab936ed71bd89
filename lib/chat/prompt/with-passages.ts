import { replaceLinksWithIds } from "@/lib/artifacts/links/link-text";
import type { Turn } from "@/lib/models/wire/turn";
import { searchPassages } from "@/lib/search/search-passages";
import type { Reply } from "../reply";
import { CONTENT_TAG } from "./attachments";
import { estimateTokens } from "./estimate-tokens";

const MAX_QUERY_CHARACTERS = 500;
const SEARCHED_PASSAGES = 12;
const MAX_PASSAGES = 4;
const WINDOW_SHARE = 0.15;
const HEADING = "[Passages of the files that match the question. They are not the whole files.]";

/**
 * Gives the latest question the passages that match it, from those of `fileIds` that the turns do not hold whole. It
 * is for a model that cannot search, or is too small to think of it.
 */
export async function withPassages(reply: Reply, turns: Turn[], fileIds: string[], windowTokens: number) {
  const { services, principal, conversation, signal } = reply;
  const last = turns.at(-1);
  const given = turns.flatMap(({ files }) => files.flat().flatMap((part) => (part.type === "text" ? part.text : [])));
  const unseen = new Set(fileIds.filter((id) => !given.some((text) => text.includes(`<${CONTENT_TAG} id="${id}">`))));
  if (!last?.question || unseen.size === 0) return turns;

  const scope = { conversationId: conversation.id, projectId: conversation.projectId ?? undefined };
  // Quotes would make the search demand those very words.
  const query = last.question.slice(-MAX_QUERY_CHARACTERS).replace(/["“”„«»]/g, " ");
  const { passages } = await searchPassages(services, principal, { query, scope, limit: SEARCHED_PASSAGES, signal });
  let tokens = 0;
  const texts = passages
    .filter(({ artifactId }) => unseen.has(artifactId))
    .slice(0, MAX_PASSAGES)
    .map(({ artifactId, fileName, page, text }) => {
      const link = `artifact:${artifactId}#${page ? `page=${page}` : "passage"}`;
      return `<passage file=${JSON.stringify(fileName)} link="${link}">\n${replaceLinksWithIds(text)}\n</passage>`;
    })
    .filter((text) => {
      tokens += estimateTokens(text);
      return tokens <= windowTokens * WINDOW_SHARE;
    });
  if (texts.length === 0) return turns;
  const parts = [HEADING, texts.join("\n")].map((text) => ({ type: "text" as const, text }));
  return turns.with(-1, { ...last, files: [...last.files, parts] });
}
