import type { ComponentType } from "react";
import { SentTo } from "@/components/deliveries/sent-to";
import { LineageSection } from "@/components/history/lineage-section";
import { VersionsSection } from "@/components/history/versions-section";
import { ProjectSection } from "@/components/projects/project-section";
import type { ArtifactMetadata } from "@/lib/contract/artifact";

/** Further parts of an artifact's details, in order. Each draws a DetailSection, or nothing. */
export const detailSections: ComponentType<{ artifact: ArtifactMetadata }>[] = [
  ProjectSection,
  VersionsSection,
  LineageSection,
  SentTo,
];
