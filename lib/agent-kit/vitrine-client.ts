import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { json } from "node:stream/consumers";
import type { ErrorBody } from "../errors";
import type { ArtifactDetails, CatalogEntry } from "./agent";
import type { TaskCredential } from "./read-call";

const CATALOG_PATH = "/api/task/artifacts";

export type VitrineClient = ReturnType<typeof createVitrineClient>;

type Options = { method?: string; headers?: Record<string, string | number>; body?: string | NodeJS.ReadableStream };

/** The calls that a task's credential allows. On node:http, because `fetch` keeps all of an upload in memory. */
export function createVitrineClient({ baseUrl, token }: TaskCredential, signal: AbortSignal) {
  async function send(path: string, { method, headers, body }: Options = {}) {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const options = { method, signal, headers: { ...headers, authorization: `Bearer ${token}` } };
      const request = (baseUrl.startsWith("https:") ? https : http).request(baseUrl + path, options, resolve);
      request.on("error", (cause) => {
        reject(new Error(`Vitrine could not be reached at ${baseUrl}. Check Artifacts__PublicBaseUrl.`, { cause }));
      });
      if (typeof body === "object") body.on("error", (error) => request.destroy(error)).pipe(request);
      else request.end(body);
    });
    if (response.statusCode === 200 || response.statusCode === 201) return response;
    const failure = (await json(response).catch(() => ({}))) as { error?: ErrorBody };
    throw new Error(failure.error?.message ?? `Vitrine answered ${response.statusCode}.`);
  }

  return {
    baseUrl,
    download: (id: string) => send(`${CATALOG_PATH}/${encodeURIComponent(id)}/content`),

    async entry(id: string) {
      return (await json(await send(`${CATALOG_PATH}/${encodeURIComponent(id)}`))) as CatalogEntry;
    },

    async register(entry: Omit<CatalogEntry, "artifact_id">) {
      const headers = { "content-type": "application/json" };
      const response = await send(CATALOG_PATH, { method: "POST", headers, body: JSON.stringify(entry) });
      return ((await json(response)) as CatalogEntry).artifact_id;
    },

    async upload(path: string, { name = "", mimeType = "application/octet-stream", ...details }: ArtifactDetails) {
      const query = new URLSearchParams({ fileName: name, details: JSON.stringify(details) });
      const headers = { "content-type": mimeType, "content-length": (await stat(path)).size };
      const response = await send(`/api/task/files?${query}`, {
        method: "POST",
        headers,
        body: createReadStream(path),
      });
      return ((await json(response)) as CatalogEntry).artifact_id;
    },
  };
}
