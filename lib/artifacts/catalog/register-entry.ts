import { requireConversation } from "@/lib/access/conversation-access";
import type { Principal } from "@/lib/auth/principal";
import type { NewCatalogEntry } from "@/lib/contract/catalog";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import type { Artifact } from "../artifact";
import { type ArtifactInput, captureArtifact } from "../capture-artifact";
import { artifactIdIn } from "../links/link-text";
import { attachFiles } from "../placement";
import { fileNameOfUri } from "../uri-body";
import { linkToCatalog, requireLinkable } from "./catalog";

export function entryToInput(entry: NewCatalogEntry): ArtifactInput {
  const uri = entry.uri?.trim() || undefined;
  const fileName = entry.name || fileNameOfUri(uri ?? "");
  if (!fileName) throw new AppError("invalid_request", "A new entry needs a `name`.");
  return {
    fileName,
    uri,
    contentType: entry.mime_type,
    description: entry.description,
    tags: entry.tags ?? undefined,
    metadata: entry.metadata ?? undefined,
    jsonType: entry.json_type,
    json: entry.json_body ?? undefined,
    text: entry.text_body ?? undefined,
  };
}

/** Adds an entry to a conversation's catalog: a new artifact, or a link to one that exists. */
export async function registerEntry(
  services: Services,
  principal: Principal,
  conversationId: string,
  entry: NewCatalogEntry,
): Promise<Artifact[]> {
  const conversation = await requireConversation(services.db, principal, conversationId, "write");
  const hasBody = Boolean(entry.uri) || entry.json_body != null || entry.text_body != null;
  const existing = hasBody ? artifactIdIn(entry.uri ?? "") : entry.artifact_id;
  if (existing) {
    const linked = await requireLinkable(services, principal, conversationId, [existing]);
    await services.db.transaction(async (tx) => {
      await attachFiles(tx, principal, conversation, { files: linked });
      await linkToCatalog(tx, conversation, { artifactIds: linked.map(({ id }) => id) });
    });
    return linked;
  }
  const input = entryToInput(entry);
  const artifact = await captureArtifact(services, {
    ...input,
    ownerId: principal.userId,
    conversationId,
    origin: input.uri ? "external" : "uploaded",
    uriRights: principal.role === "admin" && principal.scopes.includes("admin") ? "any" : [],
  });
  return [artifact];
}
