import {
  Box,
  Braces,
  Building2,
  File,
  FileArchive,
  FileCode,
  FileText,
  Film,
  Image,
  type LucideIcon,
  Music,
  Quote,
  Table2,
  Workflow,
} from "lucide-react";
import { type Tone, tones } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import type { ArtifactKind, ArtifactMetadata } from "@/lib/contract/artifact";

type Look = { icon: LucideIcon; tone: Tone };
type Described = Pick<ArtifactMetadata, "kind" | "contentType" | "fileName">;

const byKind: Partial<Record<ArtifactKind, Look>> = {
  ifc: { icon: Building2, tone: "accent" },
  exodus: { icon: Box, tone: "accent" },
  visualization: { icon: Box, tone: "accent" },
  pdf: { icon: FileText, tone: "danger" },
  mermaid: { icon: Workflow, tone: "info" },
  reference: { icon: Quote, tone: "neutral" },
};

/** Matched against "content type, space, file name". */
const byLabel: [RegExp, Look][] = [
  [/^image\//, { icon: Image, tone: "warning" }],
  [/^video\//, { icon: Film, tone: "warning" }],
  [/^audio\//, { icon: Music, tone: "warning" }],
  [/\.(csv|tsv|xlsx)$/i, { icon: Table2, tone: "success" }],
  [/\.(zip|tar|t?gz|7z)$/i, { icon: FileArchive, tone: "neutral" }],
  [/^application\/json|\.json$/i, { icon: Braces, tone: "info" }],
  [/\.(docx?|md|txt|log)$/i, { icon: FileText, tone: "info" }],
  [/^text\//, { icon: FileCode, tone: "info" }],
];

export function ArtifactIcon({ artifact, className }: { artifact: Described; className?: string }) {
  const label = `${artifact.contentType} ${artifact.fileName}`;
  const look = byKind[artifact.kind] ?? byLabel.find(([pattern]) => pattern.test(label))?.[1];
  const Icon = look?.icon ?? File;
  return (
    <span
      className={cn("grid size-9 shrink-0 place-items-center rounded-lg", tones[look?.tone ?? "neutral"], className)}
    >
      <Icon />
    </span>
  );
}
