import { and, desc, eq, isNull } from "drizzle-orm";
import { artifacts, inlineBodies } from "@/db/schema/artifacts";
import type { Principal } from "@/lib/auth/principal";
import type { Services } from "@/lib/platform/services";
import { requireArtifact, visibleTo } from "./access";
import { type Artifact, selectArtifacts } from "./artifact";
import { captureArtifact } from "./capture-artifact";
import { openArtifact } from "./open-artifact";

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

/** Bodies never change, so restoring a version adds a copy of it to the end of its series. */
export async function restoreVersion(services: Services, principal: Principal, id: string): Promise<Artifact> {
  const artifact = await requireArtifact(services, principal, id, "write");
  const { fileName, contentType, metadata, jsonType, origin, producerAgentId, reading } = artifact;
  return captureArtifact(services, {
    ...{ fileName, contentType, metadata, jsonType, origin, producerAgentId, reading },
    ownerId: principal.userId,
    conversationId: artifact.conversationId,
    ...(await bodiesOf(services, artifact)),
    derivedFrom: [artifact.id],
    replaces: artifact,
  });
}
