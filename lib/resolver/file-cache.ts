import { createHash, randomUUID } from "node:crypto";
import { mkdir, open, readdir, rename, rm, stat, utimes } from "node:fs/promises";
import path from "node:path";

export type FileCache = {
  /**
   * The local path of an entry, with the extension of `name`. On a miss, `fill` writes it, once for all who are
   * waiting. Nothing is kept of a fill that fails.
   */
  get(name: string, fill: (temporaryPath: string) => Promise<void>): Promise<string>;
  remove(name: string): Promise<void>;
};

type FileCacheOptions = {
  directory: string;
  /** Past this, the entries used longest ago are removed. */
  maxBytes: number;
  /** How long an entry is safe from removal after its path was given out, so that the caller can open it. */
  graceMs?: number;
};

// The folder may be one that the operator also uses for other things: only files named like ours are ever removed.
const ENTRY = /^[0-9a-f]{40}(\.\w+)?$/;
const PARTIAL = /^partial-[0-9a-f-]{36}(\.\w+)?$/;
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

const extensionOf = (name: string) => /\.\w{1,16}$/.exec(name)?.[0] ?? "";

export function createFileCache({ directory, maxBytes, graceMs = 60_000 }: FileCacheOptions): FileCache {
  const pending = new Map<string, Promise<string>>();
  let nextTrim: NodeJS.Timeout | undefined;

  function pathOf(name: string) {
    const digest = createHash("sha256").update(name).digest("hex").slice(0, 40);
    return path.resolve(directory, digest + extensionOf(name));
  }

  async function load(name: string, fill: (temporaryPath: string) => Promise<void>) {
    const target = pathOf(name);
    if (await markUsed(target)) return target;

    await mkdir(directory, { recursive: true, mode: 0o700 });
    const temporaryPath = path.resolve(directory, `partial-${randomUUID()}${extensionOf(name)}`);
    try {
      await fill(temporaryPath);
      await flush(temporaryPath);
      await rename(temporaryPath, target);
    } finally {
      await rm(temporaryPath, { force: true });
    }
    await markUsed(target);
    await trim(target);
    return target;
  }

  async function trim(keep?: string) {
    const files = await listFiles(directory);
    const abandoned = files.filter((file) => PARTIAL.test(file.name) && Date.now() - file.mtimeMs > ABANDONED_AFTER_MS);
    for (const file of abandoned) await rm(file.path, { force: true });

    const entries = files.filter((file) => ENTRY.test(file.name)).sort((a, b) => a.atimeMs - b.atimeMs);
    let totalBytes = entries.reduce((sum, entry) => sum + entry.size, 0);
    for (const entry of entries) {
      if (totalBytes <= maxBytes) return;
      if (entry.path === keep || Date.now() - entry.atimeMs < graceMs - 1) continue;
      await rm(entry.path, { force: true });
      totalBytes -= entry.size;
    }
    if (totalBytes <= maxBytes) return;
    clearTimeout(nextTrim);
    // A trim that fails here is repeated after the next fill, which reports the failure.
    nextTrim = setTimeout(() => trim().catch(() => {}), Math.max(graceMs, 1000)).unref();
  }

  return {
    get(name, fill) {
      const entry = pending.get(name) ?? load(name, fill).finally(() => pending.delete(name));
      pending.set(name, entry);
      return entry;
    },
    async remove(name) {
      await Promise.allSettled([pending.get(name)]);
      await rm(pathOf(name), { force: true });
    },
  };
}

/** False when there is no such file. The modification time stays, because readers key their own caches on it. */
async function markUsed(file: string) {
  try {
    await utimes(file, new Date(), (await stat(file)).mtime);
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return false;
    throw error;
  }
}

async function flush(file: string) {
  const handle = await open(file, "r+");
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

async function listFiles(directory: string) {
  const files = (await readdir(directory)).map(async (name) => {
    const file = path.resolve(directory, name);
    const stats = await stat(file).catch(() => undefined);
    if (!stats?.isFile()) return [];
    return [{ name, path: file, size: stats.size, atimeMs: stats.atimeMs, mtimeMs: stats.mtimeMs }];
  });
  return (await Promise.all(files)).flat();
}
