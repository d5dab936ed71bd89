import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { ApiError, withQuery } from "./api";
import { reportUnauthenticated } from "./session-watch";

export type UploadOptions = {
  conversationId?: string;
  projectId?: string;
  derivedFrom?: string;
  /** Makes it the next version of this artifact. */
  replaces?: string;
  /** Fails with `conflict` if `replaces` is no longer the newest version. Such a file goes in one request. */
  ifNewest?: boolean;
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?(fraction: number): void;
};

const RESUMABLE_FROM_BYTES = 16 * 1024 * 1024;

/** Every upload from the browser goes through here. */
export async function uploadFile(file: File, options: UploadOptions = {}): Promise<ArtifactMetadata> {
  if (file.size < RESUMABLE_FROM_BYTES || options.ifNewest) return uploadWhole(file, options);
  return (await import("./upload-resumably")).uploadResumably(file, options);
}

/** It uses XMLHttpRequest, because `fetch` reports no progress. */
function uploadWhole(file: File, { signal, onProgress, ...place }: UploadOptions): Promise<ArtifactMetadata> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const upload = new XMLHttpRequest();
    upload.open("POST", withQuery("/api/artifacts", { fileName: file.name, ...place }));
    upload.responseType = "json";
    upload.upload.onprogress = (event) => onProgress?.(event.total ? event.loaded / event.total : 0);
    upload.onload = () => {
      if (upload.status === 401) reportUnauthenticated();
      if (upload.status < 300) resolve(upload.response);
      else reject(new ApiError(upload.status, upload.response?.error));
    };
    upload.onerror = () => reject(new ApiError(0));
    upload.onabort = () => reject(signal?.reason);
    signal?.addEventListener("abort", () => upload.abort());
    upload.send(file);
  });
}
