import type { Principal } from "@/lib/auth/principal";
import type { NewCatalogEntry } from "@/lib/contract/catalog";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { requireConversation } from "@/lib/projects/conversation-access";
import type { Artifact } from "./artifact";
import { captureArtifact } from "./capture-artifact";
import { linkToCatalog, requireLinkable } from "./catalog";
import { artifactIdIn } from "./link-text";
import { fileNameOfUri } from "./uri-body";

/** Adds an entry to a conversation's catalog: a new artifact, or a link to one that exists. */
export async function registerEntry(
  services: Services,
  principal: Principal,
  conversationId: string,
  entry: NewCatalogEntry,
): Promise<Artifact[]> {
  const conversation = await requireConversation(services.db, principal, conversationId, "write");
  const json = entry.json_body ?? undefined;
  const text = entry.text_body ?? undefined;

  const hasBody = Boolean(entry.uri) || json !== undefined || text !== undefined;
  const existing = hasBody ? artifactIdIn(entry.uri ?? "") : entry.artifact_id;
  if (existing) {
    const linked = await requireLinkable(services, principal, conversationId, [existing]);
    await linkToCatalog(services.db, conversation, { artifactIds: linked.map(({ id }) => id) });
    return linked;
  }
  const uri = entry.uri?.trim() || undefined;
  const fileName = entry.name || fileNameOfUri(uri ?? "");
  if (!fileName) throw new AppError("invalid_request", "A new entry needs a `name`.");

  const artifact = await captureArtifact(services, {
    ownerId: principal.userId,
    conversationId,
    projectId: conversation.projectId,
    origin: uri ? "external" : "uploaded",
    fileName,
    uri,
    uriRights: principal.role === "admin" && principal.scopes.includes("admin") ? "any" : [],
    contentType: entry.mime_type,
    description: entry.description,
    tags: entry.tags ?? undefined,
    metadata: entry.metadata ?? undefined,
    jsonType: entry.json_type,
    json,
    text,
  });
  return [artifact];
}
