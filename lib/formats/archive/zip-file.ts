import { isUtf8 } from "node:buffer";
import { type Entry, getFileNameLowLevel, openPromise, type ZipFile } from "yauzl";
import { AppError, isAppError } from "@/lib/errors";

const MAX_ENTRIES = 200_000;
/** Office's XML packs 5 to 50 times smaller; deflate can reach 1,000. */
const MAX_COMPRESSION_RATIO = 250;
const ALWAYS_UNPACKED_BYTES = 16 * 2 ** 20;

export type Zip = { file: ZipFile; entries: Entry[] };

/**
 * Reads the directory of a ZIP file and gives it to `use`. `label` is what the file claims to be, such as
 * "Excel workbook". What the ZIP or XML parser objects to becomes `unreadable_file`.
 */
export async function withZip<Result>(path: string, label: string, use: (zip: Zip) => Promise<Result>) {
  let file: ZipFile | undefined;
  try {
    // Names are decoded by entryName, because yauzl would refuse a whole archive over one `../` in a name.
    file = await openPromise(path, { autoClose: false, decodeStrings: false });
    if (file.entryCount > MAX_ENTRIES) {
      throw new AppError("limit_exceeded", `This ${label} has more than the limit of 200,000 entries.`);
    }
    return await use({ file, entries: await Array.fromAsync(file.eachEntry()) });
  } catch (cause) {
    if (isAppError(cause) || (cause instanceof Error && "syscall" in cause)) throw cause;
    const message = file
      ? `This ${label} is damaged. Save it again and upload the new copy.`
      : `This is not a readable ${label}: it is empty, cut off, protected by a password, or another format with the wrong extension.`;
    throw new AppError("unreadable_file", message, { cause });
  } finally {
    file?.close();
  }
}

const UTF8_FLAG = 0x800;
const UNICODE_PATH_FIELD = 0x7075;

/** In UTF-8, or else in code page 437, as the ZIP standard says. macOS and Info-ZIP write UTF-8 without its flag. */
export function entryName(entry: Entry): string {
  const flags = entry.generalPurposeBitFlag | (isUtf8(entry.fileNameRaw) ? UTF8_FLAG : 0);
  return getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false);
}

/** Windows writes such a name in its own code page, which the archive does not record. */
export const hasDoubtfulName = (entry: Entry) =>
  !isUtf8(entry.fileNameRaw) && !entry.extraFields.some(({ id }) => id === UNICODE_PATH_FIELD);

/** Goes by the declared sizes, which is enough: yauzl fails a stream as soon as it outgrows its own. */
export function refuseBomb({ entries }: Zip, maxBytes: number): void {
  const unpacked = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  const isBomb = entries.some(
    (entry) =>
      entry.uncompressedSize > ALWAYS_UNPACKED_BYTES &&
      entry.uncompressedSize > entry.compressedSize * MAX_COMPRESSION_RATIO,
  );
  if (!isBomb && unpacked <= maxBytes) return;
  const limit = isBomb ? `${MAX_COMPRESSION_RATIO} times its packed size` : `${maxBytes / 2 ** 20} MiB`;
  throw new AppError(
    "limit_exceeded",
    `This file would unpack to ${Math.round(unpacked / 2 ** 20)} MiB, more than the limit of ${limit}.`,
  );
}
