import { useEffect, useState } from "react";
import { request } from "@/lib/client/api";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { hasFormat } from "@/lib/contract/format-of";
import { useSignedUrl } from "./use-signed-url";

/** An SVG opened from a blob URL would share our origin; from a data URL it has none. */
function svgDataUrl(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(new Blob([blob], { type: "image/svg+xml" }));
  });
}

/** Fetches an image from its signed link into a local URL, which is revoked on unmount. */
export function useImageUrl(artifact: ArtifactMetadata, onError: (error: unknown) => void) {
  const signedUrl = useSignedUrl(artifact);
  const svg = hasFormat(artifact, "svg");
  const [url, setUrl] = useState<string>();

  useEffect(() => {
    const unmounted = new AbortController();
    const { signal } = unmounted;

    async function download(renew: boolean) {
      const response = await request(await signedUrl({ renew }), { signal });
      return response.blob();
    }

    async function load() {
      const blob = await download(false).catch((error) => (signal.aborted ? Promise.reject(error) : download(true)));
      signal.throwIfAborted();
      if (svg) return svgDataUrl(blob);
      const objectUrl = URL.createObjectURL(blob);
      signal.addEventListener("abort", () => URL.revokeObjectURL(objectUrl));
      return objectUrl;
    }

    load().then(setUrl, onError);
    return () => unmounted.abort();
  }, [signedUrl, svg, onError]);

  return url;
}
