import { formatBytes, formatRelative } from "@/lib/client/format";
import type { ArtifactKind, ArtifactMetadata } from "@/lib/contract/artifact";
import { extensionOf } from "@/lib/contract/classify-artifact";

const kindNames: Partial<Record<ArtifactKind, string>> = {
  exodus: "Exodus",
  mermaid: "Diagram",
  reference: "Citation",
};

/** "PDF · 24 KB · v2" */
export function describeArtifact({ kind, fileName, sizeBytes, version, body }: ArtifactMetadata): string {
  const type = kindNames[kind] ?? (extensionOf(fileName).slice(0, 10).toUpperCase() || "File");
  const sizeIsKnown = body !== "none" && (body !== "uri" || sizeBytes > 0);
  return [type, sizeIsKnown && formatBytes(sizeBytes), version > 1 && `v${version}`].filter(Boolean).join(" · ");
}

export function describeExpiry({ pinned, expiresAt }: ArtifactMetadata): string {
  if (pinned) return "Pinned";
  return expiresAt ? `Expires ${formatRelative(expiresAt)}` : "No expiry";
}

const SOON_MS = 3 * 24 * 3_600_000;

export function expiresSoon({ expiresAt }: ArtifactMetadata): boolean {
  return expiresAt !== null && Date.parse(expiresAt) - Date.now() < SOON_MS;
}
