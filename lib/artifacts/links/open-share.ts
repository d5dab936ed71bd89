import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import type { Artifact } from "../artifact";
import { requireArtifactByToken } from "./link-access";
import { readLinkToken } from "./link-token";
import { describeArtifact } from "./links";

const NOBODY = "00000000-0000-0000-0000-000000000000";
const NEVER = "9999-12-31T00:00:00.000Z";
/** What viewers draw. The rest of a file's metadata, such as the prompt that made it, stays private. */
const SHOWN_METADATA = ["type", "source", "section", "page"];

export async function openShare(services: Services, token: string): Promise<ArtifactMetadata> {
  if (readLinkToken(token)?.purpose !== "share") {
    throw new AppError("unauthenticated", "This is not a share link. Check that it was copied whole.");
  }
  return describeForVisitor(services, await requireArtifactByToken(services, token), token);
}

/** A shared file as a visitor may know it: without its owner, its whereabouts or its relatives. */
export function describeForVisitor(services: Services, artifact: Artifact, token: string): ArtifactMetadata {
  const url = `${services.baseUrl}/api/artifacts/${artifact.id}?token=${token}`;
  return {
    ...describeArtifact(artifact, services.now()),
    metadata: Object.fromEntries(Object.entries(artifact.metadata).filter(([key]) => SHOWN_METADATA.includes(key))),
    ownerId: NOBODY,
    conversationId: null,
    projectId: null,
    producerAgentId: null,
    seriesId: artifact.id,
    derivedFrom: [],
    url,
    publicUrl: url,
    linksExpireAt: NEVER,
  };
}
