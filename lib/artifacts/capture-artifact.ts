import { hash, randomUUID } from "node:crypto";
import { and, eq, lt } from "drizzle-orm";
import { type Database, only } from "@/db/database";
import { type ArtifactRow, artifacts, catalogEntries, type InlineBody, inlineBodies } from "@/db/schema/artifacts";
import { conversations } from "@/db/schema/conversations";
import { classifyArtifact } from "@/lib/contract/classify-artifact";
import { declaredReading } from "@/lib/contract/reading";
import { AppError } from "@/lib/errors";
import { requireDiskRoom } from "@/lib/platform/disk-space";
import type { Services } from "@/lib/platform/services";
import type { UriRights } from "@/lib/resolver/uri-rights";
import type { Artifact } from "./artifact";
import { requireRoom } from "./blobs/quota";
import { commitBlob, tooLarge, type WrittenBlob, writeBlob } from "./blobs/write-blob";
import { cleanContentType, cleanFileName } from "./file-labels";
import { queueTextIndexing } from "./index-text";
import { encodeInlineBody } from "./open-artifact";
import { type NewFile, type Placement, placeNewFile } from "./placement";
import { admitUri, fileNameOfUri, isReadableUri } from "./uri-body";

/** The bodies and labels of a new artifact. Of several bodies, all are kept and the first here downloads. */
export type ArtifactInput = InlineBody &
  NewFile & {
    bytes?: Uint8Array | AsyncIterable<Uint8Array>;
    /** The length of a stream, where it is known, for an early refusal. */
    declaredBytes?: number;
    uri?: string;
    /** Which URIs that use the server's own rights may be named. Default: none. */
    uriRights?: UriRights;
    fileName: string;
    contentType?: string | null;
    /** For when neither `contentType` nor the name tells. */
    fallbackType?: string;
    description?: string | null;
    tags?: string[];
    metadata?: Record<string, unknown>;
    jsonType?: string | null;
    producerAgentId?: string | null;
    /** For a copy of stored bytes. Default: what `contentType` declares. */
    reading?: ArtifactRow["reading"];
    derivedFrom?: string[];
  };
export type CaptureInput = ArtifactInput &
  Placement & {
    origin: ArtifactRow["origin"];
    /** Runs in the transaction that adds the artifact, before the quota is checked. */
    alongside?(tx: Database, artifactId: string): Promise<void>;
  };

const fallbackTypes = {
  bytes: undefined,
  uri: undefined,
  json: "application/json",
  text: "text/plain",
  none: undefined,
};

function bodyOf({ bytes, uri, json, text }: ArtifactInput) {
  if (bytes) return "bytes";
  if (uri && isReadableUri(uri)) return "uri";
  if (json !== undefined) return "json";
  return text === undefined ? "none" : "text";
}

function labelsOf(input: CaptureInput) {
  const body = bodyOf(input);
  const fileName = cleanFileName(input.fileName);
  const typeOfUri = body === "uri" ? cleanContentType(null, fileNameOfUri(input.uri ?? "")) : undefined;
  const labels = {
    body,
    fileName,
    uri: input.uri,
    contentType: cleanContentType(input.contentType, fileName, typeOfUri ?? input.fallbackType ?? fallbackTypes[body]),
    tags: input.tags ?? input.replaces?.tags ?? [],
    metadata: input.metadata ?? {},
    reading: input.reading ?? (body === "bytes" ? declaredReading(input.contentType) : {}),
  } as const;
  return { ...labels, kind: classifyArtifact(labels), description: input.description ?? input.replaces?.description };
}

async function insertArtifact(
  services: Services,
  id: string,
  input: CaptureInput,
  written?: WrittenBlob,
): Promise<Artifact> {
  const { uri, json, text } = input;
  const labels = labelsOf(input);
  const isOnlyCited = labels.kind === "reference" && !isReadableUri(uri ?? "");
  const uriBytes = uri && !isOnlyCited ? await admitUri(services, uri, input.uriRights ?? []) : 0;
  const inline = json === undefined && text === undefined ? undefined : encodeInlineBody({ json, text });
  const inlineBytes = (inline?.length ?? 0) + (json === undefined ? 0 : Buffer.byteLength(text ?? ""));
  if (inlineBytes > services.config.Artifacts__MaxSizeBytes) throw tooLarge(services.config.Artifacts__MaxSizeBytes);
  if (!written) await requireDiskRoom(services.config, inlineBytes);

  return services.db.transaction(async (tx) => {
    const now = services.now();
    const { owner, fields } = await placeNewFile({ ...services, db: tx, now: () => now }, id, input);
    await input.alongside?.(tx, id);
    const blob = written ? await commitBlob(tx, written, owner) : null;
    await requireRoom(tx, owner, inlineBytes);
    const inserted = await tx
      .insert(artifacts)
      .values({
        id,
        ...fields,
        origin: input.origin,
        jsonType: input.jsonType,
        producerAgentId: input.producerAgentId,
        derivedFrom: [...new Set(input.derivedFrom)],
        blobId: blob?.id,
        inlineBytes,
        sizeBytes: blob?.sizeBytes ?? inline?.length ?? 0,
        sha256: blob?.sha256 ?? (inline && hash("sha256", inline)),
        createdAt: now,
        ...labels,
        ...(labels.body === "uri" && { sizeBytes: uriBytes, sha256: null }),
      })
      .returning();
    if (inline) await tx.insert(inlineBodies).values({ artifactId: id, content: { json, text } });
    const { conversationId } = fields;
    if (conversationId) await tx.insert(catalogEntries).values({ conversationId, artifactId: id });
    await queueTextIndexing(services, tx, only(inserted));
    return { ...only(inserted), blob };
  });
}

/** Open pages watch a conversation's time to learn of files that come with no message. */
function announceInConversation({ background, db }: Services, { conversationId, createdAt }: Artifact) {
  if (!conversationId) return;
  const isOlder = and(eq(conversations.id, conversationId), lt(conversations.updatedAt, createdAt));
  background.run("Announcing a file", async () =>
    db.update(conversations).set({ updatedAt: createdAt }).where(isOlder),
  );
}

export function requireArtifactsEnabled({ config }: Services) {
  if (!config.Artifacts__Enabled) {
    throw new AppError("forbidden", "Files are switched off on this server. An admin can set Artifacts__Enabled=true.");
  }
}

/** The one way in for every file. When it resolves the artifact is durable; when it throws nothing is left. */
export async function captureArtifact(services: Services, input: CaptureInput): Promise<Artifact> {
  requireArtifactsEnabled(services);
  const { bytes, ownerId } = input;
  const id = randomUUID();
  const insert = (written?: WrittenBlob) => insertArtifact(services, id, input, written);
  const stream =
    bytes instanceof Uint8Array
      ? { source: [bytes], declaredBytes: bytes.length }
      : bytes && { source: bytes, declaredBytes: input.declaredBytes };
  const artifact = await (stream ? writeBlob(services, { ownerId, artifactId: id, ...stream }, insert) : insert());
  announceInConversation(services, artifact);
  return artifact;
}
