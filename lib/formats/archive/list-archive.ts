import type { Entry } from "yauzl";
import { entryName, hasDoubtfulName, withZip } from "./zip-file";

const MAX_NAME_CHARACTERS = 500;
const DOUBTFUL_NAMES =
  "Some names are not in UTF-8, and are read in the ZIP standard's encoding, code page 437. If they look garbled, the archive was packed in another one: pack it again with UTF-8 names.";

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
  notes?: string[];
  entryCount: number;
  unpackedBytes: number;
  entries: ArchiveEntry[];
  nextOffset: number | null;
};

type Request = { path: string; offset: number; limit: number; search?: string };

/**
 * Reads only the directory and unpacks nothing, so the sizes are the ones that the archive declares.
 * `search` narrows the entries by name; the totals are for the whole archive.
 */
export function listArchive({ path, offset, limit, search = "" }: Request): Promise<ArchiveListing> {
  return withZip(path, "ZIP archive", async ({ entries }) => {
    const matching = entries.filter((entry) => entryName(entry).toLowerCase().includes(search.toLowerCase()));
    return {
      notes: entries.some(hasDoubtfulName) ? [DOUBTFUL_NAMES] : undefined,
      entryCount: entries.length,
      unpackedBytes: entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0),
      entries: matching.slice(offset, offset + limit).map(describeEntry),
      nextOffset: offset + limit < matching.length ? offset + limit : null,
    };
  });
}

function describeEntry(entry: Entry): ArchiveEntry {
  const name = entryName(entry);
  return {
    name: name.slice(0, MAX_NAME_CHARACTERS),
    isFolder: name.endsWith("/"),
    sizeBytes: entry.uncompressedSize,
    compressedBytes: entry.compressedSize,
    modifiedAt: entry.getLastModDate({ timezone: "UTC", forceDosFormat: true }).toISOString().slice(0, 19),
    encrypted: entry.isEncrypted(),
  };
}
