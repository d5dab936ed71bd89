import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat, writeFile } from "node:fs/promises";
import { createConnection, retrying } from "../node-client/connection";
import type { ArtifactDetails, CatalogEntry } from "./agent";
import type { TaskCredential } from "./read-call";

const CATALOG_PATH = "/api/task/artifacts";
const GREETING_MS = 5000;
const OUTAGE_SECONDS = 3600;
// Vitrine may first fetch a remote file, for up to half an hour.
const SILENCE_SECONDS = 1900;

export type TaskClient = Awaited<ReturnType<typeof connectTaskClient>>;

/** The calls that a task's credential allows. They wait for a Vitrine that is restarting. */
export async function connectTaskClient({ baseUrl, token }: TaskCredential, signal: AbortSignal) {
  const { json, send, read } = createConnection(baseUrl, token, "Check Artifacts__PublicBaseUrl.");
  // An outage is waited out, but an address that never worked is reported at once.
  const greeting = json("GET", "/api/health", { signal: AbortSignal.timeout(GREETING_MS) });
  const patience = { seconds: await greeting.then(() => OUTAGE_SECONDS).catch(() => 0), signal };
  const options = { signal, silenceSeconds: SILENCE_SECONDS };
  const pathOf = (id: string) => `${CATALOG_PATH}/${encodeURIComponent(id)}`;

  return {
    baseUrl,
    token,
    entry: (id: string) => retrying(patience, () => json<CatalogEntry>("GET", pathOf(id), options)),

    download: (id: string, file: string) =>
      retrying(patience, async () =>
        writeFile(file, read(await send("GET", `${pathOf(id)}/content`, options), signal)),
      ),

    /** With `sameAs`, Vitrine refuses a `file://` URI that names another file on its machine. */
    async register(entry: Omit<CatalogEntry, "artifact_id">, sameAs?: string) {
      const stats = sameAs ? await stat(sameAs) : undefined;
      const query = stats && { sizeBytes: stats.size, modifiedSeconds: Math.floor(stats.mtimeMs / 1000) };
      const request = { ...options, query, json: entry, headers: { "idempotency-key": randomUUID() } };
      return (await retrying(patience, () => json<CatalogEntry>("POST", CATALOG_PATH, request))).artifact_id;
    },

    async upload(path: string, { name = "", mimeType = "application/octet-stream", ...details }: ArtifactDetails) {
      const { size } = await stat(path);
      const query = { fileName: name, details: JSON.stringify(details) };
      const headers = { "content-type": mimeType, "content-length": size, "idempotency-key": randomUUID() };
      // Only as much as was announced, since a log may grow while it is sent.
      const body = () => (size > 0 ? createReadStream(path, { end: size - 1 }) : undefined);
      const upload = () => json<CatalogEntry>("POST", "/api/task/files", { ...options, query, headers, body: body() });
      return (await retrying(patience, upload)).artifact_id;
    },
  };
}
