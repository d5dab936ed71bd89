import { createReadStream } from "node:fs";
import { decodeBuffer, getEncoding } from "encoding-sniffer";
import { extensionOf } from "@/lib/contract/file-names";
import { type EncodingCheck, encodingNamed } from "@/lib/contract/reading";
import { decodingOf, isBinary, LOST, type TextFile } from "./text-chunks";

const MAX_CHECKED_BYTES = 256 * 2 ** 20;
const CHUNK_BYTES = 2 ** 20;
const SAMPLED_BYTES = 4096;
const SAMPLE_CHARACTERS = 48;
const LINE_END = 10;

const OFFERED = {
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  shift_jis: "Japanese",
  gb18030: "Simplified Chinese",
  big5: "Traditional Chinese",
  "euc-kr": "Korean",
  "windows-1254": "Turkish",
  "windows-1253": "Greek",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1257": "Baltic",
  "windows-874": "Thai",
  "windows-1258": "Vietnamese",
  "iso-8859-2": "Central European (ISO)",
  "koi8-r": "Cyrillic (KOI8)",
  "euc-jp": "Japanese (EUC)",
  macintosh: "Western European (Mac)",
  "utf-8": "Unicode",
};

/** The whole lines from the first one with a byte outside ASCII. */
function telltaleLines(bytes: Buffer): Buffer {
  const first = bytes.findIndex((byte) => byte > 127);
  if (first < 0) return Buffer.alloc(0);
  const lines = bytes.subarray(Math.max(bytes.lastIndexOf(LINE_END, first) + 1, first - 200), first + SAMPLED_BYTES);
  const end = lines.lastIndexOf(LINE_END);
  return end > 0 ? lines.subarray(0, end) : lines;
}

/** Leaves out the encodings in which the bytes are not valid, and those that read as an earlier one does. */
function samplesOf(bytes: Buffer): EncodingCheck["samples"] {
  const seen = new Set<string>();
  return Object.entries(OFFERED).flatMap(([encoding, label]) => {
    const whole = decodeBuffer(bytes, { userEncoding: encoding });
    // A long line may be cut inside its last character.
    if (whole.slice(0, SAMPLED_BYTES / 4).includes(LOST) || seen.has(whole)) return [];
    seen.add(whole);
    const words = whole.split(/[\s,;|"'<>()]+/).filter((word) => /\P{ASCII}/u.test(word));
    const text = [...[...new Set(words)].join(" ")].slice(0, SAMPLE_CHARACTERS).join("");
    return text ? [{ encoding, label, text }] : [];
  });
}

/** The text of a zipped IFC model is the file inside it. */
async function chunksOf({ path, fileName }: TextFile, maxBytes: number): Promise<AsyncIterable<Buffer> | Buffer[]> {
  if (extensionOf(fileName) !== "ifczip") return createReadStream(path, { highWaterMark: CHUNK_BYTES, end: maxBytes });
  const { readModelText } = await import("../ifc/open-ifc");
  return [(await readModelText(path)).subarray(0, maxBytes)];
}

/** Nothing is guessed: a person or the model chooses among the samples. Binary data has no encoding to get wrong. */
export async function checkEncoding({
  maxBytes = MAX_CHECKED_BYTES,
  ...file
}: TextFile & { maxBytes?: number }): Promise<EncodingCheck> {
  const options = decodingOf(file);
  let bytesRead = 0;
  let decoder: TextDecoder | undefined;
  let telltale: Buffer | undefined;
  let isValid = true;
  for await (const chunk of await chunksOf(file, maxBytes)) {
    bytesRead += chunk.length;
    if (!decoder && isBinary(decodeBuffer(chunk.subarray(0, SAMPLED_BYTES), options))) break;
    decoder ??= new TextDecoder(encodingNamed(getEncoding(chunk, options)), { fatal: true });
    const isLast = chunk.length < CHUNK_BYTES && bytesRead < maxBytes;
    try {
      decoder.decode(chunk, { stream: !isLast });
    } catch {
      isValid = false;
    }
    if (!isValid || (!telltale?.length && file.reading?.encoding)) telltale = telltaleLines(chunk);
    if (!isValid) break;
  }
  return { encoding: decoder?.encoding ?? "utf-8", isValid, samples: telltale ? samplesOf(telltale) : [] };
}
