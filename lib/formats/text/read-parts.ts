import { endTidily } from "./read-text";
import { type OcrLayer, readTextParts, type TextPart } from "./text-parts";

/** Blank pages have no text to fill the character limit. */
const MAX_PAGES_PER_READ = 2000;

type Request = { path: string; offset?: number; maxCharacters: number };

/** The one page asked for, or pages from the first until `maxCharacters` is reached. `offset` is within the first read. */
export async function readPages({ path, page: wanted, offset = 0, maxCharacters }: Request & { page?: number }) {
  const texts: TextPart[] = [];
  let room = maxCharacters;
  for await (const { page = 1, text: whole, isOcr } of readTextParts(path)) {
    if (page < (wanted ?? 1)) continue;
    if (page > (wanted ?? MAX_PAGES_PER_READ)) return { texts, next: { page, offset: 0 } };
    const start = texts.length === 0 ? offset : 0;
    const text = whole.length - start > room ? endTidily(whole.slice(start, start + room)) : whole.slice(start);
    const isCut = start + text.length < whole.length;
    if (text || !isCut) texts.push({ page, text, isOcr });
    if (isCut) return { texts, next: { page, offset: start + text.length } };
    room -= text.length;
  }
  return { texts };
}

/** A stretch of a text that has no pages. */
export async function readStretch({ path, offset = 0, maxCharacters }: Request) {
  const end = offset + maxCharacters;
  let text = "";
  let position = 0;
  for await (const part of readTextParts(path)) {
    const whole = part.page === undefined ? part.text : `${part.text}\n\n`;
    text += whole.slice(Math.max(0, offset - position), end - position);
    position += whole.length;
    if (position > end) break;
  }
  if (position > end) text = endTidily(text);
  return { text, offset, nextOffset: position > end ? offset + text.length : null };
}

/** Whole parts from number `offset` on, for a viewer. At least one is given, however long. */
export async function listParts({ path, offset = 0, maxCharacters }: Request) {
  const parts: TextPart[] = [];
  let index = 0;
  let characters = 0;
  for await (const part of readTextParts(path)) {
    if (index++ < offset) continue;
    if (characters >= maxCharacters) return { parts, nextOffset: index - 1 };
    parts.push({ ...part, layer: undefined });
    characters += part.text.length + 100;
  }
  return { parts, nextOffset: null };
}

/** Where OCR found text, on each page that has any. */
export async function listOcrLayers({ path }: { path: string }) {
  const layers: (OcrLayer & { page: number })[] = [];
  for await (const { page = 1, layer } of readTextParts(path)) if (layer) layers.push({ page, ...layer });
  return layers;
}
