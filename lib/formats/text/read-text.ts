import { hasFormat, type NamedFile } from "@/lib/contract/format-of";
import { readDocxText } from "./read-docx";
import { textChunks } from "./text-chunks";

const NOT_UTF8 = "Some characters are not UTF-8 and show as \ufffd. Save the file as UTF-8 to read them.";

export type TextPage = { text: string; offset: number; nextOffset: number | null; note?: string };

export type TextRequest = NamedFile & { path: string; offset?: number; maxCharacters: number };

/** A stretch of a text file or of a Word document's text. Offsets count UTF-16 code units. */
export async function readText({ offset = 0, maxCharacters, ...file }: TextRequest): Promise<TextPage> {
  const end = offset + maxCharacters;
  let text = "";
  let position = 0;
  for await (const chunk of await textOf(file, end)) {
    text += chunk.slice(Math.max(0, offset - position), end - position);
    position += chunk.length;
    if (position > end) break;
  }
  const page = position > end ? endTidily(text) : text;
  const nextOffset = position > end ? offset + page.length : null;
  return { text: page, offset, nextOffset, ...(page.includes("\ufffd") && { note: NOT_UTF8 }) };
}

/** In pieces, of which those past `wantedCharacters` may be missing. */
export async function textOf(file: NamedFile & { path: string }, wantedCharacters: number) {
  return hasFormat(file, "docx") ? [await readDocxText(file.path, wantedCharacters)] : textChunks(file.path);
}

/** At the end of a line where one is near, and never inside a surrogate pair. */
function endTidily(text: string): string {
  const lineEnd = text.lastIndexOf("\n") + 1;
  if (lineEnd > text.length * 0.9) return text.slice(0, lineEnd);
  return text.length > 1 ? text.replace(/[\ud800-\udbff]$/, "") : text;
}
