import { eq } from "drizzle-orm";
import { only } from "@/db/database";
import { artifacts } from "@/db/schema/artifacts";
import type { Principal } from "@/lib/auth/principal";
import type { ArtifactChanges } from "@/lib/contract/artifact";
import { classifyArtifact } from "@/lib/contract/classify-artifact";
import type { Services } from "@/lib/platform/services";
import { requireArtifact } from "../access";
import { cleanFileName } from "../file-labels";
import { queueTextIndexing } from "../index-text";
import { changeKeeping, lockDocuments, moveDocument, requireValidKeeping } from "../placement";
import { storeUriBody } from "../store-remote";

/** Makes all the changes, or none. */
export async function updateArtifact(services: Services, principal: Principal, id: string, changes: ArtifactChanges) {
  const named = await requireArtifact(services, principal, id, "write");
  await requireValidKeeping(services, named, changes);
  if (changes.pinned) await storeUriBody(services, named);

  return services.db.transaction(async (tx) => {
    const context = { ...services, db: tx };
    await lockDocuments(tx, [named]);
    const artifact = await requireArtifact(context, principal, id, "write");
    await changeKeeping(context, principal, artifact, changes);
    if (changes.projectId !== undefined) await moveDocument(context, principal, artifact, changes.projectId);

    const { description, reading, fileName = artifact.fileName, tags = artifact.tags } = changes;
    const labels = { fileName: cleanFileName(fileName), tags: [...new Set(tags)] };
    const updated = await tx
      .update(artifacts)
      .set({ ...labels, description, reading, kind: classifyArtifact({ ...artifact, ...labels }) })
      .where(eq(artifacts.id, artifact.id))
      .returning();
    // A new name can mean another format.
    if (reading || changes.fileName) await queueTextIndexing(services, tx, only(updated));
    return { ...only(updated), blob: artifact.blob };
  });
}
