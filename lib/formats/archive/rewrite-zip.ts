import { createWriteStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import type { Entry } from "yauzl";
import { ZipFile } from "yazl";
import { entryName, type Zip } from "./zip-file";

export const readEntry = async ({ file }: Zip, entry: Entry) => buffer(await file.openReadStreamPromise(entry));

/** Writes the archive again, in its order, with `changed` in place of those entries or after them. Others keep their bytes. */
export async function rewriteZip(zip: Zip, changed: Map<string, string>, outputPath: string) {
  const output = new ZipFile();
  for (const entry of zip.entries) {
    const name = entryName(entry);
    if (name.endsWith("/")) continue;
    const text = changed.get(name);
    const options = { mtime: entry.getLastModDate(), compress: entry.compressionMethod !== 0 };
    output.addBuffer(text === undefined ? await readEntry(zip, entry) : Buffer.from(text), name, options);
  }
  const names = new Set(zip.entries.map(entryName));
  for (const [name, text] of changed) if (!names.has(name)) output.addBuffer(Buffer.from(text), name);
  output.end();
  await pipeline(output.outputStream, createWriteStream(outputPath));
}
