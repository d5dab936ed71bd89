import { only } from "@/db/database";
import type { Principal } from "@/lib/auth/principal";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import type { Services } from "@/lib/platform/services";
import { type Artifact, stateOf } from "../artifact";
import { servingOf } from "../blobs/serving-rules";
import { asSeenBy } from "./as-seen-by";
import { signLinkToken } from "./link-token";

const ttlSeconds = { chat: 3600, delivery: 900 };
export type LinkPurpose = keyof typeof ttlSeconds;
type Signer = Pick<Principal, "userId">;

async function providerUrl(services: Services, artifact: Artifact, expiresAt: Date) {
  if (!artifact.blob) return undefined;
  try {
    const storage = await services.storage(artifact.blob.provider);
    const url = await storage.signUrl?.(artifact.blob.key, { expiresAt, ...servingOf(artifact) });
    // Equal bytes lie under the key of the first artifact that had them. No client sends a fragment to the provider.
    return url && !artifact.blob.key.includes(artifact.id) ? `${url}#${artifact.id}` : url;
  } catch (error) {
    // Some providers sign over the network. Their outage must not take every list and chat down with it.
    services.log.warn({ err: error }, "The storage provider could not sign a URL");
    return undefined;
  }
}

/** Fresh links to an artifact that the signer may read. `namedUrl` ends in the file's name. */
export async function signLinks(services: Services, signer: Signer, artifact: Artifact, purpose: LinkPurpose) {
  const expiresAtSeconds = Math.floor(services.now().getTime() / 1000) + ttlSeconds[purpose];
  const expiresAt = new Date(expiresAtSeconds * 1000);
  const claims = { artifactId: artifact.id, signerId: signer.userId, purpose, expiresAtSeconds };
  const token = signLinkToken(services.secrets.signingKeys, claims);
  const base = `${services.baseUrl}/api/artifacts/${artifact.id}`;
  return {
    url: (await providerUrl(services, artifact, expiresAt)) ?? `${base}/signed?token=${token}`,
    publicUrl: `${base}?token=${token}`,
    namedUrl: `${services.baseUrl}/api/files/${token}/${encodeURIComponent(artifact.fileName)}`,
    expiresAt,
  };
}

/** An artifact's metadata without any link. */
export function describeArtifact(
  artifact: Artifact,
  now: Date,
): Omit<ArtifactMetadata, "url" | "publicUrl" | "linksExpireAt"> {
  return {
    id: artifact.id,
    contentType: artifact.contentType,
    fileName: artifact.fileName,
    sizeBytes: artifact.sizeBytes,
    sha256: artifact.sha256,
    kind: artifact.kind,
    origin: artifact.origin,
    description: artifact.description,
    tags: artifact.tags,
    metadata: artifact.metadata,
    reading: artifact.reading,
    producerAgentId: artifact.producerAgentId,
    conversationId: artifact.conversationId,
    projectId: artifact.projectId,
    seriesId: artifact.seriesId,
    version: artifact.version,
    derivedFrom: artifact.derivedFrom,
    pinned: artifact.pinned,
    expiresAt: artifact.expiresAt?.toISOString() ?? null,
    createdAt: artifact.createdAt.toISOString(),
    ownerId: artifact.ownerId,
    deletedAt: artifact.deletedAt?.toISOString() ?? null,
    body: artifact.body,
    state: stateOf(artifact, now),
  };
}

async function withLinks(
  services: Services,
  signer: Signer,
  artifact: Artifact,
  purpose: LinkPurpose,
): Promise<ArtifactMetadata> {
  const now = services.now();
  const described = describeArtifact(artifact, now);
  if (described.state !== "ready") return { ...described, url: "", publicUrl: "", linksExpireAt: now.toISOString() };
  const { url, publicUrl, expiresAt } = await signLinks(services, signer, artifact, purpose);
  return { ...described, url, publicUrl, linksExpireAt: expiresAt.toISOString() };
}

/** The metadata that a client gets: with fresh links while the artifact is ready, and with no id that it may not see. */
export async function presentArtifacts(
  services: Services,
  signer: Signer,
  artifacts: Artifact[],
  purpose: LinkPurpose = "chat",
): Promise<ArtifactMetadata[]> {
  const seen = await asSeenBy(services.db, signer, artifacts);
  return Promise.all(
    seen.map(async (artifact, index) => ({
      ...(await withLinks(services, signer, artifact, purpose)),
      ...(artifact.projectId !== artifacts[index]?.projectId && { inOthersProject: true }),
    })),
  );
}

export const presentArtifact = async (services: Services, signer: Signer, artifact: Artifact, purpose?: LinkPurpose) =>
  only(await presentArtifacts(services, signer, [artifact], purpose));
