import { useCallback, useRef } from "react";
import { api } from "@/lib/client/api";
import { useViewerHost } from "@/lib/client/viewer-host";
import type { ArtifactMetadata } from "@/lib/contract/artifact";

function sameOriginPath(url: string) {
  const { pathname, search } = new URL(url);
  return pathname + search;
}

/** Gives an artifact's signed link: a new one when the old has run out, or when the caller saw it fail. */
export function useSignedUrl({ id, publicUrl, linksExpireAt }: ArtifactMetadata) {
  const { isPublic } = useViewerHost();
  const given = useRef({ publicUrl, linksExpireAt });
  return useCallback(
    async ({ renew = false } = {}) => {
      const usable = !renew && Date.parse(given.current.linksExpireAt) > Date.now();
      if (usable || isPublic) return sameOriginPath(given.current.publicUrl);
      const signed = await api("POST /api/artifacts/{id}/sign", { params: { id }, json: { purpose: "chat" } });
      return sameOriginPath(signed.publicUrl);
    },
    [id, isPublic],
  );
}
