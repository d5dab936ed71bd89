import { createWriteStream } from "node:fs";
import { mkdir } from "node:fs/promises";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { crc32 } from "node:zlib";
import type { Entry } from "yauzl";
import { AppError } from "@/lib/errors";
import { entryName, refuseBomb, withZip, type Zip } from "./zip-file";

type Request = { path: string; outputPath: string; paths?: string[]; maxFiles: number; maxBytes: number };

/** `name` is the entry's own, and `path` is where its bytes were written, under a name that we chose. */
export type ExtractedFile = { name: string; path: string };

const SYSTEM_CLUTTER = /(^|\/)(__MACOSX\/|\.DS_Store$|Thumbs\.db$)/;
const isLink = (entry: Entry) => entry.externalFileAttributes >>> 28 === 0o12;
const plain = (name: string) =>
  name
    .normalize()
    .replaceAll("\\", "/")
    .replace(/^\.?\/|\/$/g, "")
    .toLowerCase();

/** A path names an entry or a folder. Failing that, it is a file's name in any folder, or a pattern such as `*.csv`. */
function entriesNamed(files: Entry[], given: string) {
  const wanted = plain(given);
  const ways = [
    (name: string) => name === given,
    (name: string) => plain(name) === wanted || plain(name).startsWith(`${wanted}/`),
    (name: string) => path.posix.matchesGlob(plain(name), `**/${wanted}`) || plain(name).endsWith(`/${wanted}`),
  ];
  for (const matches of ways) {
    const found = files.filter((entry) => matches(entryName(entry)));
    if (found.length > 0) return found;
  }
  const some = files.slice(0, 20).map(entryName).join(", ");
  throw new AppError(
    "invalid_request",
    `The archive has no "${given}". It holds ${some}${files.length > 20 ? ", …" : "."}`,
  );
}

async function writeEntry({ file }: Zip, entry: Entry, target: string) {
  let checksum = 0;
  async function* summed(chunks: AsyncIterable<Buffer>) {
    for await (const chunk of chunks) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  }
  await pipeline(await file.openReadStreamPromise(entry), summed, createWriteStream(target));
  if (checksum !== entry.crc32) throw new Error("The checksum is wrong");
}

/** Unpacks a ZIP into the folder `outputPath`, or nothing at all when a limit is passed. */
export function extractArchive({ path: zipPath, outputPath, paths, maxFiles, maxBytes }: Request) {
  return withZip(zipPath, "ZIP archive", async (zip) => {
    const all = zip.entries.filter(
      (entry) => !entryName(entry).endsWith("/") && !SYSTEM_CLUTTER.test(entryName(entry)),
    );
    const chosen = paths?.length ? [...new Set(paths.flatMap((given) => entriesNamed(all, given)))] : all;
    const entries = chosen.filter((entry) => !isLink(entry));
    if (entries.length > maxFiles) {
      throw new AppError("limit_exceeded", `That is ${entries.length} files, and the limit is ${maxFiles} at a time.`);
    }
    refuseBomb({ ...zip, entries }, maxBytes);
    const closed = entries.find((entry) => !entry.canDecodeFileData());
    if (closed) {
      const cause = closed.isEncrypted() ? "is protected by a password" : "is packed in a way that cannot be read here";
      throw new AppError("unreadable_file", `"${entryName(closed)}" ${cause}. Unpack it yourself, and upload it.`);
    }

    await mkdir(outputPath, { recursive: true });
    const files: ExtractedFile[] = [];
    for (const entry of entries) {
      const file = { name: entryName(entry), path: path.join(outputPath, String(files.length)) };
      await writeEntry(zip, entry, file.path);
      files.push(file);
    }
    return { files, links: chosen.filter(isLink).map(entryName), comment: String(zip.file.comment) };
  });
}
