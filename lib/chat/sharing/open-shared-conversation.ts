import { getToolName, isToolUIPart } from "ai";
import { asc, inArray } from "drizzle-orm";
import { messages } from "@/db/schema/conversations";
import { requireConversationShare, signConversationToken } from "@/lib/artifacts/links/conversation-links";
import { verifyLinkToken } from "@/lib/artifacts/links/link-token";
import { describeForVisitor } from "@/lib/artifacts/links/open-share";
import type { MessageParts } from "@/lib/contract/conversation";
import type { SharedConversation, SharedPart } from "@/lib/contract/conversation-share";
import type { QueryResult } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { findShareableFiles } from "./shareable-files";

const FILE_LINK = /!?\[([^[\]]{0,1000})\]\(\s*<?artifact:(?:[^()]|\([^()]{0,1000}\)){0,2000}\)/g;
const FILE_ADDRESS = /artifact:(?:\/\/)?[\da-f-]{36}(?:#[^\s)]*)?/gi;

/** A link to a file keeps only its words, since a citation can name a file and a passage that were not shared. */
const withoutFileLinks = (text: string) =>
  text
    // Without its chip, a citation would run on from the sentence before it.
    .replace(FILE_LINK, (link, words) => (/\]\(\s*<?artifact:[^\s#]*#/.test(link) ? `[${words}]` : words))
    .replace(FILE_ADDRESS, "(a file)");

type QueryCall = { input: { sources?: { artifactId: string }[] }; output: QueryResult & { artifacts?: unknown[] } };

/** The table that the chat showed under a query, if the visitor could work it out from the files that they are given. */
function publicTable({ input: { sources = [] }, output }: QueryCall, fileIds: Set<string>) {
  const { columns, rows, rowCount, notes, artifacts } = output;
  const isPublic = sources.length > 0 && sources.every(({ artifactId }) => fileIds.has(artifactId));
  return isPublic && rows && !artifacts?.length ? { columns, rows, rowCount, notes } : undefined;
}

/** A tool's input and result can hold anything of the library, as can thoughts and summaries, so they stay private. */
function publicParts(parts: MessageParts, fileIds: Set<string>) {
  return parts.flatMap((part): SharedPart[] => {
    if (part.type === "text" && part.text) return [{ type: "text", text: withoutFileLinks(part.text) }];
    if (!isToolUIPart(part) || part.state !== "output-available") return [];
    const name = getToolName(part);
    return [{ type: "tool", name, table: name === "query_data" ? publicTable(part as QueryCall, fileIds) : undefined }];
  });
}

/** A shared conversation as a visitor may know it. Each of its files has a token that opens only that file. */
export async function openSharedConversation(services: Services, token: string): Promise<SharedConversation> {
  const { db, secrets } = services;
  const claims = verifyLinkToken(secrets.signingKeys, token);
  const share = claims?.purpose === "conversation" && (await requireConversationShare(db, claims.signerId));
  if (!share || share.conversationId !== claims.artifactId)
    throw new AppError("unauthenticated", "This is not a link to a conversation. Check that it was copied whole.");

  const [rows, files] = await Promise.all([
    db.select().from(messages).where(inArray(messages.id, share.messageIds)).orderBy(asc(messages.position)),
    findShareableFiles(services, share.sharedBy, share.artifactIds),
  ]);
  const described = new Map(
    files.map((file) => [file.id, describeForVisitor(services, file, signConversationToken(services, share, file.id))]),
  );
  const fileIds = new Set(described.keys());
  const shown = rows.map(({ role, parts, artifactIds }) => ({
    role,
    parts: publicParts(parts, fileIds),
    artifacts: artifactIds.flatMap((id) => described.get(id) ?? []),
  }));
  return {
    title: share.title && withoutFileLinks(share.title),
    sharedAt: share.sharedAt.toISOString(),
    messages: shown.filter(({ parts, artifacts }) => parts.length + artifacts.length > 0),
  };
}
