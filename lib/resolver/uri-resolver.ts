import { writeFile } from "node:fs/promises";
import { addAbortSignal } from "node:stream";
import { AppError, isAppError } from "../errors";
import type { StorageSettings } from "../storage/create-storage";
import { openBucketUri } from "../storage/open-bucket-uri";
import { type Roots, resolveLocalFile } from "./allowed-roots";
import { type DeepLynxSettings, openDeepLynx } from "./deeplynx";
import type { FileCache } from "./file-cache";
import { DOWNLOAD_TIMEOUT_MS, openRemote } from "./guarded-fetch";
import { checkSize, limitBytes } from "./limit-bytes";
import { schemeOf } from "./uri-rights";

export type ResolverSettings = Roots & {
  cache: FileCache;
  maxBytes: number;
  allowedPrivateHosts: readonly string[];
  deepLynx: DeepLynxSettings | undefined;
  buckets: Omit<StorageSettings, "dataDir">;
};

export type UriResolver = {
  /** A local file is read in place. Anything else is downloaded once, into the cache entry `cacheName`. */
  localPath(uri: string, cacheName: string): Promise<string>;
};

export function createUriResolver(settings: ResolverSettings): UriResolver {
  async function download(uri: string, file: string) {
    try {
      await writeFile(file, limitBytes(await open(uri, settings), settings.maxBytes));
    } catch (cause) {
      if (isAppError(cause)) throw cause;
      if ((cause as NodeJS.ErrnoException).code === "ENOSPC") {
        throw new AppError("storage_full", "The cache's disk is full. An admin must make room.", { cause });
      }
      throw new AppError("provider_failed", "The download failed or was cut off. Try again later.", { cause });
    }
  }

  return {
    localPath(uri, cacheName) {
      if (schemeOf(uri) === "file") return resolveLocalFile(uri, settings);
      return settings.cache.get(cacheName, (file) => download(uri, file));
    },
  };
}

async function open(uri: string, settings: ResolverSettings): Promise<AsyncIterable<Uint8Array>> {
  switch (schemeOf(uri)) {
    case "http":
    case "https":
      return (await openRemote(uri, settings)).body;
    case "deeplynx":
      return openDeepLynx(uri, settings.deepLynx, AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS));
    case "s3":
    case "gs":
    case "az": {
      const { body, sizeBytes = 0 } = await openBucketUri(uri, settings.buckets);
      if (sizeBytes > settings.maxBytes) body.destroy();
      checkSize(sizeBytes, settings.maxBytes);
      return addAbortSignal(AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS), body);
    }
    default:
      throw new AppError("invalid_request", "Only http(s), file, deeplynx, s3, gs and az URIs can be read.");
  }
}
