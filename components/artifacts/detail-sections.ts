import { type ComponentType, createContext } from "react";
import type { ArtifactMetadata } from "@/lib/contract/artifact";

/** Draws a DetailSection, or nothing. */
export type DetailExtension = ComponentType<{ artifact: ArtifactMetadata }>;

/** Further parts of an artifact's details, in order. The list is in shell/extensions.tsx. */
export const DetailSectionsContext = createContext<DetailExtension[]>([]);
