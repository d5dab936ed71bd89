"use client";

import { createContext, useContext, useMemo } from "react";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { withQuery } from "./api";

/** Same-origin URLs that stay valid while the viewer is open, for a signed-in person and on a share page alike. */
export type ViewerSource = {
  /** The bytes; serves ranges. */
  fileUrl: string;
  /** `/api/artifacts/{id}/views/{view}`: what the server has read from the file. */
  viewUrl(view: string, query?: Record<string, string | number | boolean | undefined>): string;
};

/** What the page around a card or viewer offers. Keep the value stable between renders. */
export type ViewerHost = {
  /** There is no cookie: requests carry the token of each artifact's `publicUrl`, and nothing can be changed. */
  isPublic?: boolean;
  /** Where derived files go. */
  conversationId?: string;
  /** Shows an artifact beside the page. Without it, a card opens its own full-screen view. */
  open?(artifactId: string): void;
  /** Without it, asking starts a new chat. */
  ask?(artifact: ArtifactMetadata, text: string): void;
};

export const ViewerHostContext = createContext<ViewerHost>({});

export function useViewerHost() {
  return useContext(ViewerHostContext);
}

export function useViewerSource({ id, publicUrl }: ArtifactMetadata): ViewerSource {
  const { isPublic } = useViewerHost();
  const token = isPublic && publicUrl ? new URL(publicUrl).searchParams.get("token") : undefined;
  return useMemo(
    () => ({
      fileUrl: withQuery(`/api/artifacts/${id}`, { token }),
      viewUrl: (view, query) => withQuery(`/api/artifacts/${id}/views/${view}`, { ...query, token }),
    }),
    [id, token],
  );
}
