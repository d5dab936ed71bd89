import { Readable } from "node:stream";
import { and, asc, eq, isNull } from "drizzle-orm";
import { type ConversationRow, messages } from "@/db/schema/conversations";
import { findVisibleArtifacts } from "@/lib/artifacts/access";
import { type Artifact, stateOf } from "@/lib/artifacts/artifact";
import { listCatalog } from "@/lib/artifacts/catalog/catalog";
import { asSeenBy } from "@/lib/artifacts/links/as-seen-by";
import { describeArtifact } from "@/lib/artifacts/links/links";
import { distinctPaths, entryOfArtifact, type ZipEntry, zipStream } from "@/lib/artifacts/zip-artifacts";
import type { Principal } from "@/lib/auth/principal";
import { isAppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { messagesFor } from "../hide-private-work";
import { writeTranscript } from "./transcript";

function textEntry(name: string, text: string): ZipEntry {
  const bytes = Buffer.from(text);
  return { name, sizeBytes: bytes.length, open: async () => Readable.from([bytes], { objectMode: false }) };
}

/** One file that cannot be had, such as a link that has died, does not stop the export. */
async function packFile(services: Services, artifact: Artifact, path: string) {
  const described = describeArtifact(artifact, services.now());
  if (described.state !== "ready") return { file: { ...described, leftOutBecause: "It has expired." } };
  try {
    return { file: { ...described, path }, entry: { ...(await entryOfArtifact(services, artifact)), name: path } };
  } catch (error) {
    if (!isAppError(error)) throw error;
    return { file: { ...described, leftOutBecause: error.message } };
  }
}

/** A ZIP of the thread, as Markdown and as JSON, with the files in it that this user may see. It holds no link. */
export async function exportConversation(services: Services, principal: Principal, conversation: ConversationRow) {
  const stored = await services.db
    .select()
    .from(messages)
    .where(and(eq(messages.conversationId, conversation.id), isNull(messages.replacedAt)))
    .orderBy(asc(messages.position));
  const thread = await messagesFor(services, principal, stored);
  const catalog = await listCatalog(services, principal, conversation.id);
  const attached = await findVisibleArtifacts(
    services,
    principal,
    thread.flatMap((message) => message.artifactIds),
  );
  const artifacts = [...new Map([...catalog, ...attached].map((artifact) => [artifact.id, artifact])).values()].filter(
    (artifact) => stateOf(artifact, services.now()) !== "deleted",
  );

  const paths = distinctPaths(artifacts.map(({ fileName }) => `files/${fileName}`));
  const packed = [];
  for (const [index, artifact] of (await asSeenBy(services.db, principal, artifacts)).entries()) {
    packed.push(await packFile(services, artifact, paths[index] as string));
  }
  const files = packed.map(({ file }) => file);
  const { id, title, kind, createdAt } = conversation;
  const record = {
    conversation: { id, title, kind, createdAt },
    messages: thread.map(({ id, role, parts, artifactIds, status, error, createdAt }) => {
      return { id, role, parts, artifactIds, status, error, createdAt };
    }),
    files,
  };
  return zipStream([
    textEntry("conversation.md", writeTranscript(title ?? "Conversation", thread, files)),
    textEntry("conversation.json", JSON.stringify(record, null, 2)),
    ...packed.flatMap(({ entry }) => entry ?? []),
  ]);
}
