import path from "node:path";
import type { Readable } from "node:stream";
import { ZipFile } from "yazl";
import type { Services } from "@/lib/platform/services";
import type { Artifact } from "./artifact";
import { cleanFileName } from "./file-labels";
import { openArtifact } from "./open-artifact";

export type ZipEntry = {
  /** May hold folders. */
  name: string;
  sizeBytes: number;
  modifiedAt?: Date;
  /** Called when the entry's turn comes, so that only one source is open at a time. */
  open(): Promise<Readable>;
};

const ALREADY_COMPRESSED =
  /\.(png|jpe?g|gif|webp|avif|heic|mp[34]|m4a|mov|webm|ogg|zip|t?gz|7z|xz|zst|(doc|xls|ppt)x)$/i;
/** Deflating runs at some 30 MB/s, which is slower than sending a large file as it is. */
const MAX_COMPRESSED_BYTES = 256 * 2 ** 20;

/** A relative path that stays inside the folder it is unpacked into, on Windows too. */
function safePath(name: string) {
  const parts = name.split(/[/\\]/).filter((part) => !/^[.\s]*$/.test(part));
  return parts.map((part) => cleanFileName(part).replaceAll(":", "_")).join("/") || "file";
}

/** Numbers repeated names, as a file system that ignores case and accent forms would need. */
export function distinctPaths(names: string[]) {
  const keyOf = (name: string) => name.normalize().toLowerCase();
  const paths = names.map(safePath);
  const folders = paths.flatMap((name) => [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index)));
  const taken = new Set(folders.map(keyOf));
  return paths.map((name) => {
    const extension = path.posix.extname(name);
    const stem = name.slice(0, name.length - extension.length);
    let distinct = name;
    for (let copy = 2; taken.has(keyOf(distinct)); copy++) distinct = `${stem} (${copy})${extension}`;
    taken.add(keyOf(distinct));
    return distinct;
  });
}

/** Streams a ZIP, as ZIP64 where it must be. A source that fails destroys the stream, so no short archive looks whole. */
export function zipStream(entries: ZipEntry[]): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const fail = (error: Error) => output.destroy(error);
  let source: Readable | undefined;
  zip.on("error", fail);
  output.on("close", () => source?.destroy());

  const paths = distinctPaths(entries.map((entry) => entry.name));
  for (const [index, { sizeBytes, modifiedAt, open }] of entries.entries()) {
    const name = paths[index] as string;
    const compress = sizeBytes <= MAX_COMPRESSED_BYTES && !ALREADY_COMPRESSED.test(name);
    zip.addReadStreamLazy(name, { size: sizeBytes, mtime: modifiedAt, compress }, (provide) => {
      open().then((opened) => {
        source = opened.on("error", fail);
        if (output.destroyed) source.destroy();
        else provide(null, source);
      }, fail);
    });
  }
  zip.end();
  return output;
}

/** The caller has checked access. */
export async function entryOfArtifact(services: Services, artifact: Artifact): Promise<ZipEntry> {
  const { sizeBytes, open } = await openArtifact(services, artifact);
  return { name: artifact.fileName, sizeBytes, modifiedAt: artifact.createdAt, open };
}
