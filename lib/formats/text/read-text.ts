import { isDocx, type NamedFile } from "@/lib/contract/document-types";
import { readDocxText } from "./read-docx";
import { textChunks } from "./text-chunks";

export type TextPage = { text: string; offset: number; nextOffset: number | null };

export type TextRequest = NamedFile & { path: string; offset?: number; maxCharacters: number };

/** A stretch of a text file or of a Word document's text. Offsets count UTF-16 code units. */
export async function readText({ offset = 0, maxCharacters, ...file }: TextRequest): Promise<TextPage> {
  const end = offset + maxCharacters;
  const chunks = isDocx(file) ? [await readDocxText(file.path, end)] : textChunks(file.path);
  let text = "";
  let position = 0;
  for await (const chunk of chunks) {
    text += chunk.slice(Math.max(0, offset - position), end - position);
    position += chunk.length;
    if (position > end) break;
  }
  if (position <= end) return { text, offset, nextOffset: null };
  // A page does not end inside a surrogate pair.
  const whole = text.length > 1 ? text.replace(/[\ud800-\udbff]$/, "") : text;
  return { text: whole, offset, nextOffset: offset + whole.length };
}
