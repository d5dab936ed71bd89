import { requireArtifact } from "@/lib/artifacts/access";
import type { Artifact } from "@/lib/artifacts/artifact";
import { updateArtifact } from "@/lib/artifacts/lifecycle/update-artifact";
import { hasEncoding } from "@/lib/contract/format-of";
import type { Reading } from "@/lib/contract/reading";
import { isAppError } from "@/lib/errors";
import { checkEncodingOf, describeEncoding } from "@/lib/views/encoding";
import type { ToolContext } from "../define-tool";

const ONLY_THIS_CALL = "That choice holds for this call only. Someone who may change the file can keep it.";

async function mayChange({ services, principal }: ToolContext, artifact: Artifact) {
  try {
    return Boolean(await requireArtifact(services, principal, artifact.id, "write"));
  } catch (error) {
    if (isAppError(error, "forbidden")) return false;
    throw error;
  }
}

/**
 * The file as read with the chosen settings, which are kept with it. An encoding is kept only if the bytes are valid in
 * it and the file needs one, so that a model that fills in every field cannot garble a UTF-8 file for everyone.
 */
export async function chooseReading(stored: Artifact, chosen: Reading, context: ToolContext) {
  const { services, principal, signal } = context;
  const artifact = { ...stored, reading: { ...stored.reading, ...chosen } };
  const check = hasEncoding(stored) ? await checkEncodingOf(services, artifact, signal) : undefined;
  const notes = check ? describeEncoding(check) : [];

  const kept = { ...artifact.reading, encoding: stored.reading.encoding };
  if (chosen.encoding && check?.isValid) {
    const needsOne = stored.reading.encoding || !(await checkEncodingOf(services, stored, signal)).isValid;
    if (needsOne) kept.encoding = chosen.encoding;
    else if (check.encoding !== "utf-8") notes.push("The file reads without loss when no `encoding` is given.");
  }
  if (Object.entries(kept).some(([name, value]) => value !== stored.reading[name as keyof Reading])) {
    if (await mayChange(context, stored)) await updateArtifact(services, principal, stored.id, { reading: kept });
    else notes.push(ONLY_THIS_CALL);
  }
  return { artifact, notes };
}
