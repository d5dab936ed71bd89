import { hash } from "node:crypto";
import { readdir } from "node:fs/promises";
import path from "node:path";
import postgres from "postgres";

export const MIB = 2 ** 20;
export const sha256 = (bytes) => hash("sha256", bytes);

/** Every file of the local store, half-written ones too, by its key. */
export async function filesOnDisk({ VITRINE_DATA_DIR }, folder = "files") {
  const root = path.join(VITRINE_DATA_DIR, folder);
  const entries = await readdir(root, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile());
  return files.map((entry) => path.relative(root, path.join(entry.parentPath, entry.name))).sort();
}

export async function query({ DATABASE_URL }, statement, parameters = []) {
  const client = postgres(DATABASE_URL, { max: 1 });
  return client.unsafe(statement, parameters).finally(() => client.end());
}

/** Stands in for the wait until a dead process's leases run out. */
export const END_LEASES = `
  update blobs set lease_expires_at = now() - interval '1 second' where lease_expires_at is not null;
  update uploads set lease_expires_at = null`;

export async function listAll(client) {
  const artifacts = [];
  for (let cursor = ""; cursor !== null; ) {
    const page = await client.get(`/api/artifacts?limit=100&cursor=${cursor}`);
    artifacts.push(...page.artifacts);
    cursor = page.nextCursor;
  }
  return artifacts;
}
