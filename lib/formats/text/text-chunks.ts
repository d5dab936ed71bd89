import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { DecodeStream } from "encoding-sniffer";
import { extensionOf } from "@/lib/contract/file-names";
import { hasFormat, type NamedFile } from "@/lib/contract/format-of";
import type { Reading } from "@/lib/contract/reading";
import { AppError } from "@/lib/errors";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what sets binary data apart from text
const CONTROL_CHARACTERS = /[\x00-\x07\x0e-\x1a\x1c-\x1f]/g;
const SNIFFED_CHARACTERS = 8192;

/** What a decoder puts in place of bytes that are not valid in its encoding. */
export const LOST = "\ufffd";

/** An artifact is one. */
export type TextLabels = NamedFile & { reading?: Reading };
export type TextFile = TextLabels & { path: string };

/** Only markup can name its own encoding: in any other text, `<meta charset>` is just words. */
export function decodingOf(file?: TextLabels) {
  const isInline = file?.body === "text" || file?.body === "json";
  const encoding = isInline ? "utf-8" : file?.reading?.encoding;
  const isMarkup = file && (hasFormat(file, "html", "svg") || extensionOf(file.fileName) === "xml");
  return { userEncoding: encoding ?? (isMarkup ? undefined : "utf-8"), defaultEncoding: "utf-8" };
}

/** The Encoding Standard's decoding: by a byte order mark, the file's `reading`, or its markup; otherwise as UTF-8. */
export function decodeText(bytes: Readable, file?: TextLabels): AsyncIterable<string> {
  return pipeline(bytes, new DecodeStream(decodingOf(file)), () => {});
}

/** A stray control character is tolerated; compressed data has about one in ten. */
export function isBinary(text: string): boolean {
  const start = text.slice(0, SNIFFED_CHARACTERS);
  const controls = start.match(CONTROL_CHARACTERS)?.length ?? 0;
  return controls > 1 && controls > start.length / 50;
}

/** A text file in pieces. Fails with `unreadable_file` when it starts with binary data. */
export async function* textChunks(file: TextFile): AsyncGenerator<string> {
  let isFirst = true;
  for await (const chunk of decodeText(createReadStream(file.path, { highWaterMark: 256 * 1024 }), file)) {
    if (isFirst && isBinary(chunk)) {
      throw new AppError(
        "unreadable_file",
        "This file holds binary data, not text. Check that its extension is right, or save it again as UTF-8.",
      );
    }
    isFirst = false;
    yield chunk;
  }
}
