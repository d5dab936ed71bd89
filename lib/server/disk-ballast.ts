import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { diskSpaceOf } from "@/lib/platform/disk-space";

/** Two of PostgreSQL's log segments, and some more. */
const BALLAST_MIB = 40;
const RELEASE_BELOW_BYTES = 20 * 2 ** 20;
const CHECK_MILLISECONDS = 1000;

const ballastPath = (dataDir: string) => path.join(dataDir, "ballast");

/** Zeros would take no room on a file system that compresses. */
function* noise() {
  for (let written = 0; written < BALLAST_MIB; written++) yield randomBytes(2 ** 20);
}

export async function releaseBallastIfNeeded(dataDir: string) {
  const { freeBytes } = await diskSpaceOf(dataDir);
  if (freeBytes < RELEASE_BELOW_BYTES) await rm(ballastPath(dataDir), { force: true });
}

async function adjustBallast(dataDir: string) {
  await releaseBallastIfNeeded(dataDir);
  const { freeBytes, reserveBytes } = await diskSpaceOf(dataDir);
  if (existsSync(ballastPath(dataDir)) || freeBytes < 1.5 * reserveBytes + BALLAST_MIB * 2 ** 20) return;
  await writeFile(ballastPath(dataDir), noise(), { mode: 0o600 });
}

/**
 * Our reserve does not bind other programs. So the embedded database has a file of no use beside it, which is deleted
 * when the disk fills all the same: the database can then start, and people can delete. Gives the function that stops.
 */
export function keepBallast(dataDir: string) {
  const stopping = new AbortController();
  const watching = (async () => {
    do await adjustBallast(dataDir).catch(() => {});
    while (await sleep(CHECK_MILLISECONDS, true, { signal: stopping.signal, ref: false }).catch(() => false));
  })();
  return () => {
    stopping.abort();
    return watching;
  };
}
