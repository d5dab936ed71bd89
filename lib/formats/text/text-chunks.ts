import { createReadStream } from "node:fs";
import { pipeline, type Readable } from "node:stream";
import { DecodeStream } from "encoding-sniffer";
import { AppError } from "@/lib/errors";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what sets binary data apart from text
const CONTROL_CHARACTERS = /[\x00-\x07\x0e-\x1a\x1c-\x1f]/g;
const SNIFFED_CHARACTERS = 8192;

/** The Encoding Standard's decoding: UTF-8, or what a byte order mark says. */
export function decodeText(bytes: Readable): AsyncIterable<string> {
  return pipeline(bytes, new DecodeStream({ transportLayerEncodingLabel: "utf-8" }), () => {});
}

/** A stray control character is tolerated; compressed data has about one in ten. */
export function isBinary(text: string): boolean {
  const start = text.slice(0, SNIFFED_CHARACTERS);
  const controls = start.match(CONTROL_CHARACTERS)?.length ?? 0;
  return controls > 1 && controls > start.length / 50;
}

/** A text file in pieces. Fails with `unreadable_file` when it starts with binary data. */
export async function* textChunks(path: string): AsyncGenerator<string> {
  let isFirst = true;
  for await (const chunk of decodeText(createReadStream(path, { highWaterMark: 256 * 1024 }))) {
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
