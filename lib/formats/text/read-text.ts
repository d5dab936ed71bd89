import { type TextFile, textChunks } from "./text-chunks";

export type TextPage = { text: string; offset: number; nextOffset: number | null };

export type TextRequest = TextFile & { offset?: number; maxCharacters: number };

/** A stretch of a text file. Offsets count UTF-16 code units. */
export async function readText({ offset = 0, maxCharacters, ...file }: TextRequest): Promise<TextPage> {
  const end = offset + maxCharacters;
  let text = "";
  let position = 0;
  for await (const chunk of textChunks(file)) {
    text += chunk.slice(Math.max(0, offset - position), end - position);
    position += chunk.length;
    if (position > end) break;
  }
  const page = position > end ? endTidily(text) : text;
  const nextOffset = position > end ? offset + page.length : null;
  return { text: page, offset, nextOffset };
}

/** At the end of a line where one is near, and never inside a surrogate pair. */
export function endTidily(text: string): string {
  const lineEnd = text.lastIndexOf("\n") + 1;
  if (lineEnd > text.length * 0.9) return text.slice(0, lineEnd);
  return text.length > 1 ? text.replace(/[\ud800-\udbff]$/, "") : text;
}
