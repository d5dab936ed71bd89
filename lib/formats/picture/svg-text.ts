import { measureEms } from "../fonts";

export const [INK, MUTED] = ["#1f2422", "#5f6562"];

/** XML cannot hold control characters. */
const escapeXml = (words: string) =>
  words
    .toWellFormed()
    .replace(/[\p{Cc}\ufffe\uffff]/gu, " ")
    .replace(/[<>&]/g, (mark) => `&#${mark.charCodeAt(0)};`);

export function shorten(words: string, ems: number): string {
  const kept = [...words].slice(0, 300);
  if (measureEms(words.slice(0, 600)) <= ems) return words;
  while (kept.length > 0 && measureEms(kept.join("")) > ems - 1) kept.pop();
  return `${kept.join("")}…`;
}

export const text = (words: string, x: number, y: number, size: number, more = "") =>
  `<text x="${x}" y="${y}" font-size="${size}" ${more}>${escapeXml(words)}</text>`;
export const CENTRED = 'text-anchor="middle"';
