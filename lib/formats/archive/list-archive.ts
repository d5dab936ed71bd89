import { entryName, withZip } from "./zip-file";

export type ArchiveEntry = {
  name: string;
  isFolder: boolean;
  sizeBytes: number;
  compressedBytes: number;
  /** As the archive has it: a local time, without a zone. */
  modifiedAt: string;
  encrypted: boolean;
};

export type ArchiveListing = {
  entryCount: number;
  unpackedBytes: number;
  entries: ArchiveEntry[];
  nextOffset: number | null;
};

/** Reads only the directory and unpacks nothing, so the sizes are the ones that the archive declares. */
export function listArchive({ path, offset, limit }: { path: string; offset: number; limit: number }) {
  return withZip(
    path,
    "ZIP archive",
    async ({ entries }): Promise<ArchiveListing> => ({
      entryCount: entries.length,
      unpackedBytes: entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0),
      entries: entries.slice(offset, offset + limit).map((entry) => {
        const name = entryName(entry);
        return {
          name,
          isFolder: name.endsWith("/"),
          sizeBytes: entry.uncompressedSize,
          compressedBytes: entry.compressedSize,
          modifiedAt: entry.getLastModDate({ timezone: "UTC", forceDosFormat: true }).toISOString().slice(0, 19),
          encrypted: entry.isEncrypted(),
        };
      }),
      nextOffset: offset + limit < entries.length ? offset + limit : null,
    }),
  );
}
