import { and, desc, eq, isNull } from "drizzle-orm";
import { artifacts, inlineBodies } from "@/db/schema/artifacts";
import type { Principal } from "@/lib/auth/principal";
import { isAppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { requireArtifact, visibleTo } from "./access";
import { type Artifact, selectArtifacts } from "./artifact";
import { captureArtifact } from "./capture-artifact";
import { openArtifact } from "./open-artifact";
import { type Placement, requirePlacement } from "./placement";

const MAX_LISTED_VERSIONS = 1000;

/** The versions of a file that the principal may see, newest first. Expired ones are among them. */
export async function listVersions(services: Services, principal: Principal, id: string): Promise<Artifact[]> {
  const { seriesId } = await requireArtifact(services, principal, id, "read");
  const { condition } = await visibleTo(services, principal);
  return selectArtifacts(services.db, principal.userId)
    .where(and(eq(artifacts.seriesId, seriesId), isNull(artifacts.deletedAt), condition))
    .orderBy(desc(artifacts.version))
    .limit(MAX_LISTED_VERSIONS);
}

async function bodiesOf(services: Services, artifact: Artifact) {
  const [inline] = await services.db.select().from(inlineBodies).where(eq(inlineBodies.artifactId, artifact.id));
  if (artifact.body !== "bytes" && artifact.body !== "uri") return { ...inline?.content };
  const body = await openArtifact(services, artifact);
  async function* bytes() {
    yield* await body.open();
  }
  return { ...inline?.content, bytes: bytes(), declaredBytes: body.sizeBytes };
}

/** Beside the old version, unless the principal may no longer add files there. */
function placementOf(services: Services, principal: Principal, { conversationId }: Artifact): Promise<Placement> {
  return requirePlacement(services, principal, { conversationId }).catch((error) => {
    if (isAppError(error)) return { ownerId: principal.userId };
    throw error;
  });
}

/** Bodies never change, so restoring a version adds a copy of it to the end of its series. */
export async function restoreVersion(services: Services, principal: Principal, id: string): Promise<Artifact> {
  const artifact = await requireArtifact(services, principal, id, "write");
  const { fileName, contentType, metadata, jsonType, origin, producerAgentId } = artifact;
  return captureArtifact(services, {
    ...{ fileName, contentType, metadata, jsonType, origin, producerAgentId },
    ...(await placementOf(services, principal, artifact)),
    ...(await bodiesOf(services, artifact)),
    derivedFrom: [artifact.id],
    replaces: artifact,
  });
}
