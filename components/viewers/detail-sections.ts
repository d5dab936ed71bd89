import type { ComponentType } from "react";
import { SentTo } from "@/components/deliveries/sent-to";
import type { ArtifactMetadata } from "@/lib/contract/artifact";

/** Further parts of an artifact's details, in order. Each draws a DetailSection, or nothing. */
export const detailSections: ComponentType<{ artifact: ArtifactMetadata }>[] = [SentTo];
