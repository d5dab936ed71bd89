import { createHash, randomUUID } from "node:crypto";
import { appendFile, lstat, mkdir, open, rename, rm, stat } from "node:fs/promises";
import path from "node:path";
import type { Artifact, TransferOptions } from "./client";
import { type Connection, retrying } from "./connection";
import { VitrineError } from "./vitrine-error";

const MAX_STEM_BYTES = 220;

/** In a folder, a free path. A name is another's label, so it neither leaves the folder nor replaces a file. */
export async function targetOf(destination: string, fileName: string) {
  const isFolder = /[/\\]$/.test(destination) || (await stat(destination).catch(() => undefined))?.isDirectory();
  if (!isFolder) return destination;
  const { name, ext } = path.parse(
    fileName.replace(/[\p{Cc}/\\:*?"<>|]/gu, "_").replace(/^[. ]+|[. ]+$/g, "") || "file",
  );
  const stem = new TextDecoder().decode(Buffer.from(name).subarray(0, MAX_STEM_BYTES), { stream: true });
  for (let number = 1; ; number++) {
    const target = path.join(destination, `${stem}${number > 1 ? ` (${number})` : ""}${ext.slice(0, 20)}`);
    if (!(await lstat(target).catch(() => undefined))) return target;
  }
}

type Download = TransferOptions & { artifact: Artifact; target: string; retrySeconds: number };

/** Goes on from where a broken connection left it. The target appears only when it is whole. */
export async function downloadFile(connection: Connection, download: Download) {
  const { artifact, target, onProgress, signal } = download;
  const partial = path.join(path.dirname(target), `.vitrine-${randomUUID()}.part`);
  await mkdir(path.dirname(target), { recursive: true });
  const file = await open(partial, "a");
  let digest = createHash("sha256");
  let done = 0;
  let etag: string | undefined;

  async function receiveRest() {
    const headers = { accept: "*/*", ...(done && etag && { range: `bytes=${done}-`, "if-range": etag }) };
    const response = await connection.send("GET", `/api/artifacts/${artifact.id}`, { headers, signal });
    if (response.statusCode !== 206) {
      await file.truncate();
      [digest, done] = [createHash("sha256"), 0];
    }
    etag = response.headers.etag;
    const size = done + Number(response.headers["content-length"] ?? artifact.sizeBytes);
    for await (const chunk of connection.read(response, signal)) {
      await appendFile(file, chunk);
      digest.update(chunk);
      done += chunk.length;
      onProgress?.(done, size);
    }
  }

  try {
    const patience = { seconds: download.retrySeconds, position: () => done, signal };
    await retrying(patience, receiveRest).finally(() => file.close());
    if (artifact.body === "bytes" && artifact.sha256 !== digest.digest("hex")) {
      throw new VitrineError("corrupt", `${artifact.fileName} arrived with a wrong SHA-256. Try again.`);
    }
    await rename(partial, target);
  } finally {
    await rm(partial, { force: true });
  }
}
