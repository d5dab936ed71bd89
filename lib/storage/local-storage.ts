import { randomUUID } from "node:crypto";
import { type FileHandle, mkdir, open, opendir, readdir, rename, rm, stat } from "node:fs/promises";
import path from "node:path";
import type { ArtifactStorage, StoredObject } from "./artifact-storage.ts";
import { FileReader } from "./file-reader.ts";
import { fieldOf, inBackground, missingObject, storageFull, storageUnavailable } from "./storage-errors.ts";
import { assertStorageKey, isStorageKey } from "./storage-key.ts";

const batchBytes = 1024 * 1024;
const flushEveryBytes = 64 * 1024 * 1024;

const isMissing = (error: unknown) => fieldOf(error, "code") === "ENOENT";
const isFull = (error: unknown) => ["ENOSPC", "EDQUOT", "EFBIG"].includes(String(fieldOf(error, "code")));

/** Keeps each object as a file under `directory`. A file appears under its key only when it is whole and on disk. */
export function createLocalStorage({ directory }: { directory: string }): ArtifactStorage {
  const root = path.resolve(directory);
  // No key has a dot, so this folder cannot collide with one.
  const partialFolder = path.join(root, ".partial");
  const localPath = (key: string) => path.join(root, assertStorageKey(key));
  const partialPrefix = (key: string) => `${key.replaceAll("/", "_")}.`;

  const storage: ArtifactStorage = {
    provider: "Local",
    localPath,

    async check() {
      const probe = path.join(partialFolder, randomUUID());
      await makeFolder(partialFolder);
      await (await open(probe, "wx")).close();
      await rm(probe);
    },

    async put(key, body) {
      const target = localPath(key);
      const partial = path.join(partialFolder, partialPrefix(key) + randomUUID());
      const file = await onDisk(() => inFolder(partialFolder, () => open(partial, "wx", 0o600)));
      try {
        await writeAll(file, body);
        await onDisk(async () => {
          await file.datasync();
          await inFolder(path.dirname(target), () => rename(partial, target));
          await syncFolder(path.dirname(target));
        });
      } catch (error) {
        await rm(partial, { force: true });
        throw error;
      } finally {
        await file.close();
      }
    },

    async open(key, range) {
      const source = localPath(key);
      const file = await onDisk(() => unlessMissing(open(source)));
      if (!file) throw missingObject();
      return new FileReader(file, range);
    },

    async stat(key) {
      const source = localPath(key);
      const found = await onDisk(() => unlessMissing(stat(source)));
      return found?.isFile() ? { key, sizeBytes: found.size, modifiedAt: found.mtime } : null;
    },

    async delete(key) {
      const target = localPath(key);
      await onDisk(async () => {
        const partials = (await unlessMissing(readdir(partialFolder))) ?? [];
        for (const name of partials.filter((each) => each.startsWith(partialPrefix(key)))) {
          await rm(path.join(partialFolder, name), { force: true });
        }
        await rm(target, { force: true });
      });
    },

    async *list(prefix): AsyncGenerator<StoredObject> {
      const folder = localPath(prefix.slice(0, -1));
      for await (const entry of (await onDisk(() => unlessMissing(opendir(folder)))) ?? []) {
        const key = prefix + entry.name;
        if (!isStorageKey(key)) continue;
        if (entry.isDirectory()) {
          yield* storage.list(`${key}/`);
          continue;
        }
        const object = await storage.stat(key);
        if (object) yield object;
      }
    },
  };
  return storage;
}

/** Writes one batch while the next arrives, and flushes as it goes so that the last sync is short. */
async function writeAll(file: FileHandle, body: AsyncIterable<Uint8Array>) {
  let batch: Uint8Array[] = [];
  let batchedBytes = 0;
  let unflushedBytes = 0;
  let writing = Promise.resolve();
  let flushing = Promise.resolve();

  for await (const chunk of body) {
    batch.push(chunk);
    batchedBytes += chunk.byteLength;
    if (batchedBytes < batchBytes) continue;
    await writing;
    writing = inBackground(writeBatch(file, batch));
    unflushedBytes += batchedBytes;
    batch = [];
    batchedBytes = 0;
    if (unflushedBytes < flushEveryBytes) continue;
    await flushing;
    flushing = inBackground(onDisk(() => file.datasync()));
    unflushedBytes = 0;
  }
  await writing;
  await writeBatch(file, batch);
  await flushing;
}

function writeBatch(file: FileHandle, batch: Uint8Array[]) {
  return onDisk(async () => {
    const { bytesWritten } = await file.writev(batch);
    const totalBytes = batch.reduce((sum, chunk) => sum + chunk.byteLength, 0);
    // A disk that fills mid-batch gives a short write and no error; writing the rest brings the error out.
    if (bytesWritten < totalBytes) await file.writeFile(Buffer.concat(batch).subarray(bytesWritten));
  });
}

async function onDisk<T>(call: () => Promise<T>) {
  try {
    return await call();
  } catch (error) {
    throw isFull(error) ? storageFull(error) : storageUnavailable(error);
  }
}

async function unlessMissing<T>(work: Promise<T>) {
  try {
    return await work;
  } catch (error) {
    if (isMissing(error)) return null;
    throw error;
  }
}

/** Makes the folder only when `work` turns out to need it. */
async function inFolder<T>(folder: string, work: () => Promise<T>) {
  try {
    return await work();
  } catch (error) {
    if (!isMissing(error)) throw error;
    await makeFolder(folder);
    return work();
  }
}

async function makeFolder(folder: string) {
  const firstMade = await mkdir(folder, { recursive: true, mode: 0o700 });
  if (!firstMade) return;
  for (let made = folder; made.length >= firstMade.length; made = path.dirname(made)) {
    await syncFolder(path.dirname(made));
  }
}

export async function syncFolder(folder: string) {
  // Windows cannot open a folder to sync it.
  if (process.platform === "win32") return;
  const handle = await open(folder);
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}
