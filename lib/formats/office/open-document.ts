import { text as readAll } from "node:stream/consumers";
import { textChunks } from "../text/text-chunks";
import type { Figure } from "./block-reader";
import { type OfficeType, parseBytes, parseDocument, refuseOversized } from "./parse-document";
import { type Reading, readDocument } from "./read-document";

export type DocumentType = OfficeType | "html" | "email";

export type DocumentFile = {
  path: string;
  type: DocumentType;
  encoding?: string;
  /** A path beside which scratch files may be written. */
  outputPath: string;
  ocrLanguages: string[];
};

export async function readHtml(html: string, figures: Figure[]): Promise<Reading> {
  // The mark keeps the parser from decoding the text again by what it declares.
  const parsed = await parseBytes(Buffer.from(`\ufeff${html}`), { fileType: "html", extractAttachments: true });
  return readDocument(parsed, figures);
}

export async function openDocument(file: DocumentFile, figures: Figure[], depth = 0): Promise<Reading> {
  await refuseOversized(file.path);
  if (file.type === "email") return (await import("../mail/read-mail")).readMail(file, figures, depth);
  if (file.type !== "html") return readDocument(await parseDocument(file.path, file.type), figures);
  const html = await readAll(
    textChunks({ path: file.path, fileName: "page.html", reading: { encoding: file.encoding } }),
  );
  const reading = await readHtml(html, figures);
  if (/<script\b/i.test(html)) reading.notes.add("Its scripts were not run, so whatever they would show is missing.");
  return reading;
}
