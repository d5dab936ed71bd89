"use client";

import { createContext, useContext, useMemo } from "react";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { apiUrl, withQuery } from "./api";
import type { ApiUrl, Endpoint, Optional, QueryOf, ResultOf } from "./endpoints";

type ViewEndpoint<Name extends string> = `GET /api/artifacts/{id}/views/${Name}`;
type NameIn<Key> = Key extends ViewEndpoint<infer Name> ? Name : never;

/** These three are read from the view routes in `lib/views`. */
export type ViewRouteName = NameIn<Endpoint>;
export type ViewQuery<Name extends ViewRouteName> = QueryOf<ViewEndpoint<Name>>;
export type ViewResult<Name extends ViewRouteName> = ResultOf<ViewEndpoint<Name>>;

/** Same-origin URLs that stay valid while the viewer is open, for a signed-in person and on a share page alike. */
export type ViewerSource = {
  /** The bytes; serves ranges. */
  fileUrl: string;
  /** `/api/artifacts/{id}/views/{name}`: what the server has read from the file. */
  viewUrl<Name extends ViewRouteName>(name: Name, ...query: Optional<ViewQuery<Name>>): ApiUrl<ViewResult<Name>>;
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

export function viewerSourceOf(id: string, token?: string | null, reading?: ArtifactMetadata["reading"]): ViewerSource {
  return {
    fileUrl: apiUrl("/api/artifacts/{id}", { id, token }),
    viewUrl: (name, ...[query]) =>
      withQuery(`/api/artifacts/${id}/views/${name}`, { ...(query as object), token, ...reading }) as ApiUrl<never>,
  };
}

export function useViewerSource({ id, publicUrl, reading }: ArtifactMetadata): ViewerSource {
  const { isPublic } = useViewerHost();
  const token = isPublic && publicUrl ? new URL(publicUrl).searchParams.get("token") : undefined;
  const { encoding, decimalMark, dateOrder } = reading;
  return useMemo(
    () => viewerSourceOf(id, token, { encoding, decimalMark, dateOrder }),
    [id, token, encoding, decimalMark, dateOrder],
  );
}
