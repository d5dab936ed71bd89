import { readFile } from "node:fs/promises";
import path from "node:path";
import { z } from "zod";
import { AppError } from "@/lib/errors";
import { createLocalStorage } from "@/lib/storage/local-storage";

const manifestSchema = z.object({
  format: z.literal(1),
  createdAt: z.iso.datetime(),
  /** The time stamp of the last migration that the database had. */
  migration: z.number(),
  tables: z.array(z.object({ name: z.string().regex(/^\w+$/), columns: z.array(z.string()) })),
  sequences: z.array(z.object({ name: z.string(), value: z.string() })),
  /** The providers whose bytes are in the backup. */
  providers: z.array(z.string()),
  /** Blobs that were already missing or corrupt. */
  damagedKeys: z.array(z.string()),
  /** A known text under the encryption key, to tell whether the restored server can read its stored credentials. */
  keyCheck: z.string(),
});
export type Manifest = z.infer<typeof manifestSchema>;

/** Where things lie in a backup's folder. The manifest is written last, so a folder without one is incomplete. */
export const layoutOf = (folder: string) => ({
  manifest: path.join(folder, "manifest.json"),
  secrets: path.join(folder, "secrets.env"),
  tables: path.join(folder, "database"),
  files: createLocalStorage({ directory: path.join(folder, "files") }),
});

export async function readManifest(folder: string): Promise<Manifest> {
  try {
    return manifestSchema.parse(JSON.parse(await readFile(layoutOf(folder).manifest, "utf8")));
  } catch (cause) {
    throw new AppError("invalid_request", `${folder} is not a complete backup: it has no valid manifest.json.`, {
      cause,
    });
  }
}
