import { stat, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import path from "node:path";
import { createFileCache } from "../resolver/file-cache";
import { createUriResolver } from "../resolver/uri-resolver";
import { schemeOf } from "../resolver/uri-rights";
import type { CatalogEntry } from "./agent";
import type { Call } from "./read-call";
import type { TaskClient } from "./task-client";

const MAX_BYTES = 10 * 1024 ** 3;
const OWN_BUCKET = "vitrine-artifacts";

export type ArtifactFiles = ReturnType<typeof createArtifactFiles>;

const listOf = (value: string | undefined, separator: string) => value?.split(separator).filter(Boolean) ?? [];

/** Gives an artifact as a local path on the agent's machine, under the same settings as the server's resolver. */
export function createArtifactFiles(env: Record<string, string | undefined>) {
  const directory =
    env.Artifacts__CacheDir || env.PROMETHEUS_ARTIFACT_CACHE_DIR || path.join(homedir(), ".cache", "vitrine-agent");
  const cache = createFileCache({ directory, maxBytes: Number(env.Artifacts__CacheMaxBytes) || MAX_BYTES });
  const { DeepLynx__BaseUrl: baseUrl, DeepLynx__ApiKey: apiKey, DeepLynx__ApiSecret: apiSecret } = env;
  const roots = env.Artifacts__FileAllowedRoots || env.PROMETHEUS_ARTIFACT_FILE_ALLOWED_ROOTS;
  const resolver = createUriResolver({
    cache,
    maxBytes: MAX_BYTES,
    allowedRoots: listOf(roots, path.delimiter),
    forbiddenRoots: [directory],
    allowedPrivateHosts: listOf(env.Artifacts__AllowedPrivateHosts, ","),
    deepLynx: baseUrl && apiKey && apiSecret ? { baseUrl, apiKey, apiSecret } : undefined,
    buckets: { env, container: env.Artifacts__Container ?? OWN_BUCKET, bucket: env.Artifacts__Bucket ?? OWN_BUCKET },
  });

  /** For a caller that is not Vitrine: all that is known is what the message holds. */
  function fromMessage(id: string, { artifacts, links }: Call) {
    const entry = artifacts.find(({ artifact_id }) => artifact_id === id);
    const uri = links.get(id) ?? entry?.uri;
    if (uri) return resolver.localPath(uri, `${id} ${uri} ${extensionOf(entry)}`);
    if (!entry) throw new Error(`There is no artifact ${id} in this conversation.`);
    const isJson = entry.json_body != null;
    const body = isJson ? JSON.stringify(entry.json_body, null, 2) : entry.text_body;
    if (body == null) throw new Error(`${entry.name ?? id} has no body to read.`);
    return cache.get(`${id} ${body} ${isJson ? ".json" : ".txt"}`, (file) => writeFile(file, body));
  }

  /** The real path of a `file://` URI under the agent's own roots. */
  const ownFile = (uri: string) => resolver.localPath(uri, "");

  async function pathOf(id: string, call: Call, vitrine: TaskClient | undefined) {
    if (!vitrine) return fromMessage(id, call);
    // Asked every time, so that the cache serves only those who may still read the file.
    const entry = await vitrine.entry(id);
    const isLocal = schemeOf(entry.uri ?? "") === "file";
    const file = isLocal && (await ownFile(entry.uri ?? "").catch(() => undefined));
    if (file && (await stat(file)).size === entry.size_bytes) return file;
    // A file on Vitrine's machine may change there, so its copy serves this task alone.
    const name = `${vitrine.baseUrl} ${id} ${isLocal ? vitrine.token : ""} ${extensionOf(entry)}`;
    return cache.get(name, (target) => vitrine.download(id, target));
  }

  return { pathOf, ownFile };
}

function extensionOf(entry: CatalogEntry | undefined) {
  if (entry && !entry.uri) return entry.json_body != null ? ".json" : ".txt";
  return path.extname(URL.parse(entry?.uri ?? "")?.pathname ?? "") || path.extname(entry?.name ?? "");
}
