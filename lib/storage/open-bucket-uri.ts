import { AppError } from "../errors.ts";
import type { OpenedObject } from "./bucket.ts";
import { withDeadline } from "./cloud-storage.ts";
import { connectBucket } from "./connect-bucket.ts";
import type { StorageSettings } from "./create-storage.ts";
import { causeOf } from "./storage-errors.ts";

const providers = { s3: "S3", gs: "Gcs", az: "Azure" } as const;
const uriPattern = /^(?<scheme>s3|gs|az):\/\/(?<name>[a-z0-9][a-z0-9._-]*)\/(?<path>[^?#]+)$/;

/**
 * Reads `s3://bucket/key`, `gs://bucket/key` or `az://container/blob` with the server's credentials. The caller decides
 * who may; Vitrine's own bucket is always refused. The key is percent-decoded.
 */
export async function openBucketUri(uri: string, settings: Omit<StorageSettings, "dataDir">): Promise<OpenedObject> {
  const { provider, name, key } = parseBucketUri(uri, settings);
  const object = await connectBucket(provider, name, settings.env)
    .then((bucket) => withDeadline(bucket.get(key)))
    .catch((cause) => {
      throw new AppError("provider_failed", `Cannot read ${uri}: ${causeOf(cause)}`, { cause });
    });
  if (!object) throw new AppError("not_found", `There is nothing at ${uri}.`);
  return object;
}

export function parseBucketUri(uri: string, own: Pick<StorageSettings, "container" | "bucket">) {
  const { scheme, name, path } = uriPattern.exec(uri)?.groups ?? {};
  const key = path && decode(path);
  // An SDK's URL parser would resolve dot segments, and so leave the bucket that was checked.
  if (!name || !key || key.split(/[/\\]/).some((segment) => segment === "." || segment === "..")) {
    throw new AppError("invalid_request", "A bucket URI looks like s3://bucket/key, with no . or .. in its key.");
  }
  if (name === (scheme === "az" ? own.container : own.bucket).toLowerCase()) {
    throw new AppError("forbidden", "Vitrine's own bucket cannot be named in a URI. Use the artifact's id.");
  }
  return { provider: providers[scheme as keyof typeof providers], name, key };
}

function decode(path: string) {
  try {
    return decodeURIComponent(path);
  } catch {
    return undefined;
  }
}
