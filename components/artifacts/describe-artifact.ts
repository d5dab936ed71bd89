import { formatBytes, formatRelative } from "@/lib/client/format";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { extensionOf } from "@/lib/contract/file-names";
import { formatOf } from "@/lib/contract/format-of";

/** "PDF · 24 KB · v2" */
export function describeArtifact(artifact: ArtifactMetadata): string {
  const { kind, fileName, sizeBytes, version, body } = artifact;
  const label = kind === "reference" ? "Citation" : formatOf(artifact)?.label;
  const type = label ?? (extensionOf(fileName).slice(0, 10).toUpperCase() || "File");
  const sizeIsKnown = body !== "none" && (body !== "uri" || sizeBytes > 0);
  return [type, sizeIsKnown && formatBytes(sizeBytes), version > 1 && `v${version}`].filter(Boolean).join(" · ");
}

/** `now` comes from `useNow`. */
export function describeExpiry({ pinned, expiresAt }: ArtifactMetadata, now: number): string {
  if (pinned) return "Pinned";
  return expiresAt ? `Expires ${formatRelative(expiresAt, now)}` : "No expiry";
}

const SOON_MS = 3 * 24 * 3_600_000;

export function expiresSoon({ expiresAt }: ArtifactMetadata, now: number): boolean {
  return expiresAt !== null && Date.parse(expiresAt) - now < SOON_MS;
}
