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
  Mail,
  Music,
  Presentation,
  Quote,
  Table2,
  Workflow,
} from "lucide-react";
import { type Tone, tones } from "@/components/ui/badge";
import { cn } from "@/components/ui/cn";
import { formatOf, type NamedFile } from "@/lib/contract/format-of";
import type { FormatIcon } from "@/lib/contract/formats";

type Look = { icon: LucideIcon; tone: Tone };

const looks: Record<FormatIcon, Look> = {
  archive: { icon: FileArchive, tone: "neutral" },
  audio: { icon: Music, tone: "warning" },
  building: { icon: Building2, tone: "accent" },
  code: { icon: FileCode, tone: "info" },
  diagram: { icon: Workflow, tone: "info" },
  document: { icon: FileText, tone: "info" },
  image: { icon: Image, tone: "warning" },
  json: { icon: Braces, tone: "info" },
  mail: { icon: Mail, tone: "info" },
  mesh: { icon: Box, tone: "accent" },
  pdf: { icon: FileText, tone: "danger" },
  slides: { icon: Presentation, tone: "warning" },
  table: { icon: Table2, tone: "success" },
  video: { icon: Film, tone: "warning" },
};

function lookOf(file: NamedFile): Look | undefined {
  if (file.kind === "reference") return { icon: Quote, tone: "neutral" };
  const format = formatOf(file);
  if (format) return looks[format.icon];
  return file.kind === "visualization" ? looks.mesh : undefined;
}

export function ArtifactIcon({ artifact, className }: { artifact: NamedFile; className?: string }) {
  const look = lookOf(artifact);
  const Icon = look?.icon ?? File;
  return (
    <span
      className={cn("grid size-9 shrink-0 place-items-center rounded-lg", tones[look?.tone ?? "neutral"], className)}
    >
      <Icon />
    </span>
  );
}
