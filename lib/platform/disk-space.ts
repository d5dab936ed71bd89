import { stat, statfs } from "node:fs/promises";
import path from "node:path";
import { AppError } from "@/lib/errors";
import type { Config } from "./config";

const MIB = 2 ** 20;

type Folders = Pick<Config, "dataDir">;

/**
 * The space on a folder's disk. Files stop short of `reserveBytes`, which is left for the database, so that people can
 * still sign in and delete: a twentieth of the disk, from 64 MiB to 2 GiB.
 */
export async function diskSpaceOf(folder: string) {
  const { bsize, blocks, bavail } = await statfs(folder);
  const totalBytes = bsize * blocks;
  const reserveBytes = Math.min(Math.max(totalBytes / 20, 64 * MIB), 2048 * MIB, totalBytes / 2);
  // Some network and virtual file systems report no size.
  return totalBytes > 0
    ? { freeBytes: bsize * bavail, reserveBytes }
    : { freeBytes: Infinity, reserveBytes: 2048 * MIB };
}

export const diskFull = () =>
  new AppError(
    "storage_full",
    "The server's storage is full. Delete files and empty the bin, or ask an admin to make room.",
  );

/** Call before writing `bytes` in the data folder. What is small and vital may use `shareOfReserve` too. */
export async function requireDiskRoom({ dataDir }: Folders, bytes: number, { shareOfReserve = 0 } = {}) {
  const { freeBytes, reserveBytes } = await diskSpaceOf(dataDir);
  if (freeBytes - bytes < reserveBytes * (1 - shareOfReserve)) throw diskFull();
}

/** Local files can be mounted from a disk of their own, which needs no reserve. */
export async function areFilesOnDataDisk({ dataDir }: Folders) {
  const [data, files] = await Promise.all([stat(dataDir), stat(path.join(dataDir, "files")).catch(() => undefined)]);
  return !files || files.dev === data.dev;
}

/** Refused uploads never bring a disk quite down to its reserve, so it counts as full a little before. */
export async function isDiskFull(config: Config) {
  const data = await diskSpaceOf(config.dataDir);
  const marginBytes = Math.min(data.reserveBytes / 4, 64 * MIB);
  if (data.freeBytes < data.reserveBytes + marginBytes) return true;
  if (config.Artifacts__StorageProvider !== "Local" || (await areFilesOnDataDisk(config))) return false;
  const files = await diskSpaceOf(path.join(config.dataDir, "files"));
  return files.freeBytes < Math.min(files.reserveBytes / 4, 64 * MIB);
}
