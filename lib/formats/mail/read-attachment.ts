import { rm, writeFile } from "node:fs/promises";
import { text as readAll } from "node:stream/consumers";
import { type Block, plainParagraph } from "@/lib/contract/document-blocks";
import { formatOf } from "@/lib/contract/format-of";
import { AppError } from "@/lib/errors";
import { addRecognized } from "../ocr/add-recognized";
import type { Figure } from "../office/block-reader";
import { type DocumentFile, type DocumentType, openDocument } from "../office/open-document";
import type { Attachment, Reading } from "../office/read-document";
import { readStretch } from "../text/read-parts";
import { LOST, textChunks } from "../text/text-chunks";
import { readTextParts } from "../text/text-parts";

/** Reading an e-mail is one task, and must end within a task's time. */
const MAX_PDF_PAGES = 200;
const MAX_SCANS = 5;
const MAX_TEXT_BYTES = 2 ** 20;
const SAVE_IT = "Save it as a file of its own to read it.";
const AS_TEXT = "Its cells are given as text. Save it as a file of its own to sort, sum or query it.";

type Read = Pick<Reading, "sections" | "notes">;

async function readPdf({ path, ocrLanguages }: DocumentFile): Promise<Read> {
  const { writePdfText } = await import("../pdf/write-pdf-text");
  const { recognizeScans } = await import("../ocr/recognize-scans");
  const [textPath, outputPath] = [`${path}.text`, `${path}.ocr`];
  const { pages, scans, notes } = await writePdfText({ path, outputPath: textPath, first: 1, last: MAX_PDF_PAGES });
  if (pages > MAX_PDF_PAGES) notes.push(`Only ${MAX_PDF_PAGES} of its ${pages} pages were read. ${SAVE_IT}`);
  const request = { path, kind: "pdf" as const, scans: scans.slice(0, MAX_SCANS), languages: ocrLanguages, outputPath };
  const recognized = scans.length > 0 ? await recognizeScans(request) : [];
  notes.push(...(await addRecognized({ path: textPath, outputPath, scans, recognized, unit: "page" })));
  const parts = await Array.fromAsync(readTextParts(outputPath));
  return {
    sections: parts.map(({ page, text }) => [plainParagraph(`[Page ${page}]\n${text}`)]),
    notes: new Set(notes),
  };
}

async function readWorkbook({ fileName, contentType }: Attachment, { path }: DocumentFile): Promise<Read> {
  const { writeTableText } = await import("../table/write-table-text");
  const outputPath = `${path}.text`;
  await writeTableText({ path, fileName, contentType, outputPath });
  const { text, nextOffset } = await readStretch({ path: outputPath, maxCharacters: MAX_TEXT_BYTES });
  const notes = [nextOffset ? `Only the first million characters were read. ${SAVE_IT}` : AS_TEXT];
  return { sections: [[{ type: "code", text: text.trimEnd() }]], notes: new Set(notes) };
}

async function readStored(attachment: Attachment, file: DocumentFile, figures: Figure[], depth: number): Promise<Read> {
  const only = (block: Block, ...notes: string[]) => ({ sections: [[block]], notes: new Set(notes) });
  const format = formatOf(attachment);
  if (format?.view === "pdf") return readPdf(file);
  if (format?.view === "document") {
    return openDocument({ ...file, type: format.name as DocumentType, outputPath: file.path }, figures, depth + 1);
  }
  if (format?.view === "image") return only({ type: "figure", number: figures.push({ picture: attachment.bytes }) });
  if (format?.view === "table" && !format.isText && format.name !== "parquet") return readWorkbook(attachment, file);
  if (!format?.isText || attachment.bytes.length > MAX_TEXT_BYTES) throw new AppError("unreadable_file", SAVE_IT);
  const text = await readAll(textChunks({ path: file.path, fileName: attachment.fileName }));
  if (text.includes(LOST)) throw new AppError("unreadable_file", `It is not in UTF-8. ${SAVE_IT}`);
  return only({ type: "code", text: text.trimEnd() });
}

/** Reads an attachment as a file of its format is read. `file.path` is where it may be put meanwhile. */
export async function readAttachment(attachment: Attachment, file: DocumentFile, figures: Figure[], depth: number) {
  await writeFile(file.path, attachment.bytes);
  return readStored(attachment, file, figures, depth).finally(() => rm(file.path));
}
