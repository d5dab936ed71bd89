import { createReadStream, createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import type { Block } from "@/lib/contract/document-blocks";

/** A page, a slide, or a stretch of a file that has neither. */
export type TextPart = {
  /** From 1, as the file's viewer counts. */
  page?: number;
  text: string;
  /** Some or all of it was read from a picture, and may hold mistakes. */
  isOcr?: true;
  /** What `text` was made from, for a viewer. */
  blocks?: Block[];
  /** Where OCR found its text, for a viewer's search. */
  layer?: OcrLayer;
};

export type TextSummary = {
  /** What `page` counts, when the parts have one. */
  unit?: "page" | "slide";
  pages?: number;
  /** What was left out or guessed. */
  notes: string[];
  /** What is still to be read by OCR. */
  scans?: Scan[];
  /** A document's scans are its figures, and `page` in them is a figure's number. */
  scansAreFigures?: true;
};

/** Shares of a page's width and height, from its top left corner. */
export type Region = { x: number; y: number; width: number; height: number };

export type OcrLine = Region & { text: string };
/** The lines are placed on the page after it is turned clockwise by `turn` degrees. */
export type OcrLayer = { turn: number; lines: OcrLine[] };

/** A page without text, or the pictures on a page that has some. */
export type Scan = { page: number; regions?: Region[] };

/** PostgreSQL refuses NUL and half a surrogate pair. */
export const storable = (text: string) => text.replaceAll("\0", " ").toWellFormed();

/** Adds a line of JSON for each part, so that a text of any length is written and read a part at a time. */
export async function writeTextParts(path: string, parts: AsyncIterable<TextPart> | Iterable<TextPart>) {
  async function* lines() {
    for await (const part of parts) yield `${JSON.stringify({ ...part, text: storable(part.text) })}\n`;
  }
  await pipeline(lines, createWriteStream(path, { flags: "a" }));
}

export async function* readTextParts(path: string): AsyncGenerator<TextPart> {
  let rest = "";
  for await (const chunk of createReadStream(path, { encoding: "utf8", highWaterMark: 256 * 1024 })) {
    const lines: string[] = chunk.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}
