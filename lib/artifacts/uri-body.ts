import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { and, eq } from "drizzle-orm";
import { type ArtifactRow, artifacts } from "@/db/schema/artifacts";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { deepLynxFilePath } from "@/lib/resolver/deeplynx";
import { parseHttpUrl } from "@/lib/resolver/guarded-fetch";
import { createUriResolver } from "@/lib/resolver/uri-resolver";
import { checkUriRights, schemeOf, type UriRights, usesServerRights } from "@/lib/resolver/uri-rights";
import { parseBucketUri } from "@/lib/storage/open-bucket-uri";
import type { Body } from "./blobs/serve-bytes";

const bucketsOf = ({ config }: Services) => ({
  container: config.Artifacts__Container,
  bucket: config.Artifacts__Bucket,
  env: config.env,
});

function resolverOf(services: Services) {
  const { config, cache } = services;
  const { DeepLynx__BaseUrl: baseUrl, DeepLynx__ApiKey: apiKey, DeepLynx__ApiSecret: apiSecret } = config;
  return createUriResolver({
    cache,
    maxBytes: config.Artifacts__MaxSizeBytes,
    allowedRoots: config.Artifacts__FileAllowedRoots,
    forbiddenRoots: [config.dataDir, config.cacheDir],
    allowedPrivateHosts: config.Artifacts__AllowedPrivateHosts,
    deepLynx: baseUrl && apiKey && apiSecret ? { baseUrl, apiKey, apiSecret } : undefined,
    buckets: bucketsOf(services),
  });
}

const isWebUri = (uri: string) => /^https?$/.test(schemeOf(uri));

/** Others, such as `doi:`, can only be cited. */
export const isReadableUri = (uri: string) => isWebUri(uri) || usesServerRights(uri);

/** The last segment of a URI's path. */
export function fileNameOfUri(uri: string): string {
  const segment = URL.parse(uri)?.pathname.split("/").findLast(Boolean) ?? "";
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/** Refuses what can be refused without a download. Gives the size, which is 0 while it is unknown. */
export async function admitUri(services: Services, uri: string, rights: UriRights): Promise<number> {
  await checkUriRights(uri, rights);
  const scheme = schemeOf(uri);
  if (scheme === "file") return (await stat(await resolverOf(services).localPath(uri, ""))).size;
  if (isWebUri(uri)) parseHttpUrl(uri);
  else if (scheme === "deeplynx") deepLynxFilePath(uri);
  else if (usesServerRights(uri)) parseBucketUri(uri, bucketsOf(services));
  else {
    throw new AppError(
      "invalid_request",
      "Only http(s), file, deeplynx, s3, gs and az URIs can be read. Tag any other as a `citation`.",
    );
  }
  return 0;
}

/** An entry belongs to one artifact, so nobody reads through another's. */
export const uriCacheName = ({ id }: Pick<ArtifactRow, "id">) => `${id}-remote`;

/** The file behind a URI body. Its size is recorded, because it is not known before the first download. */
export async function openUriBody(services: Services, artifact: ArtifactRow): Promise<Body & { path: string }> {
  const path = await resolverOf(services).localPath(artifact.uri ?? "", uriCacheName(artifact));
  const { size, mtimeMs } = await stat(path);
  if (size !== artifact.sizeBytes) {
    await services.db
      .update(artifacts)
      .set({ sizeBytes: size })
      .where(and(eq(artifacts.id, artifact.id), eq(artifacts.body, "uri")));
  }
  return {
    path,
    sizeBytes: size,
    version: `${artifact.id}-${size}-${mtimeMs}`,
    // A local file may grow meanwhile, and must not outrun the length that was announced.
    open: async (range) => createReadStream(path, range ?? { end: Math.max(size - 1, 0) }),
  };
}
