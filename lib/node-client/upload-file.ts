// Resumable upload, by tus 1.0: https://tus.io/protocols/resumable-upload
import { hash } from "node:crypto";
import { createReadStream } from "node:fs";
import { mkdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import type { IncomingMessage } from "node:http";
import { homedir } from "node:os";
import path from "node:path";
import type { UploadOptions } from "./client";
import { type Connection, retrying } from "./connection";
import { isOutage, VitrineError } from "./vitrine-error";

const REQUEST_BYTES = 64 * 2 ** 20;
const TUS = { "tus-resumable": "1.0.0" };

// A conflict is the server still holding the request that was cut off.
const isPassing = (error: unknown) => isOutage(error) || [409, 423, 429].includes(Object(error).status);

async function versionOf(file: string) {
  const stats = await stat(file);
  if (!stats.isFile()) throw new VitrineError("invalid_request", `${file} is not a file.`);
  return { size: stats.size, version: `${stats.size} ${stats.mtimeMs}` };
}

function metadataOf(file: string, { name, contentType, projectId, conversationId, replaces }: UploadOptions) {
  const labels = { filename: name || path.basename(file), filetype: contentType, projectId, conversationId, replaces };
  return Object.entries(labels)
    .flatMap(([key, value]) => (value ? `${key} ${Buffer.from(value).toString("base64")}` : []))
    .join(",");
}

/** Gives the artifact's id. */
export async function uploadFile(connection: Connection, file: string, options: UploadOptions, retrySeconds: number) {
  const { onProgress, signal } = options;
  const { size, version } = await versionOf(file);
  const metadata = metadataOf(file, options);
  // The bookmark lets a later process go on with the same file.
  const identity = JSON.stringify([connection.baseUrl, connection.token, path.resolve(file), version, metadata]);
  const caches = process.env.XDG_CACHE_HOME || path.join(homedir(), ".cache");
  const bookmark = path.join(caches, "vitrine", "uploads", hash("sha256", identity));
  let offset = 0;
  let artifactId = "";

  function note(response: IncomingMessage) {
    offset = Number(response.resume().headers["upload-offset"] ?? 0);
    artifactId = String(response.headers["artifact-id"] ?? "");
  }

  const locate = async (location: string) => note(await connection.send("HEAD", location, { headers: TUS, signal }));

  async function resume() {
    const location = await readFile(bookmark, "utf8");
    await locate(location);
    return location;
  }

  async function create() {
    const headers = { ...TUS, "upload-length": size, "upload-metadata": metadata };
    const response = await connection.send("POST", "/api/uploads", { headers, signal });
    note(response);
    // The header names the public address, which need not be the one that reaches Vitrine from here.
    const location = `/api/uploads/${response.headers.location?.split("/").at(-1)}`;
    // A cluster's home folder may be read-only; the upload then resumes only within this process.
    await mkdir(path.dirname(bookmark), { recursive: true, mode: 0o700 })
      .then(() => writeFile(bookmark, location))
      .catch(() => {});
    return location;
  }

  async function* read(start: number, length: number) {
    let done = start;
    for await (const chunk of createReadStream(file, { start, end: start + length - 1, highWaterMark: 2 ** 20 })) {
      if ((await versionOf(file)).version !== version) break;
      yield chunk as Buffer;
      done += chunk.length;
      onProgress?.(done, size);
    }
    if (done === start + length) return;
    throw new VitrineError("file_changed", `${file} changed during its upload. Send it again when it is complete.`);
  }

  const location = await resume().catch(create);
  async function sendRest() {
    await locate(location);
    while (!artifactId) {
      const length = Math.min(REQUEST_BYTES, size - offset);
      const type = "application/offset+octet-stream";
      const headers = { ...TUS, "content-type": type, "content-length": length, "upload-offset": offset };
      note(await connection.send("PATCH", location, { headers, body: read(offset, length), signal }));
    }
  }
  await retrying({ seconds: retrySeconds, position: () => offset, signal }, sendRest, isPassing);
  await rm(bookmark).catch(() => {});
  onProgress?.(size, size);
  return artifactId;
}
