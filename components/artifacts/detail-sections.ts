import type { ComponentType } from "react";
import { SentTo } from "@/components/delivery/ledger/sent-to";
import { ProjectSection } from "@/components/projects/project-section";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { LineageSection } from "./history/lineage-section";
import { VersionsSection } from "./history/versions-section";

/** Further parts of an artifact's details, in order. Each draws a DetailSection, or nothing. */
export const detailSections: ComponentType<{ artifact: ArtifactMetadata }>[] = [
  ProjectSection,
  VersionsSection,
  LineageSection,
  SentTo,
];
