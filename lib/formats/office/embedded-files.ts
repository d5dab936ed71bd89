import { createWriteStream } from "node:fs";
import { writeFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { ZipFile } from "yazl";
import { entryName, withZip } from "../archive/zip-file";
import { drawPicture } from "../image/read-image";
import type { Drawing } from "../image/scale-to-fit";
import type { TaskContext } from "../tasks";
import type { Figure } from "./block-reader";
import { drawChart } from "./draw-as-pdf";
import { type DocumentFile, openDocument } from "./open-document";
import { MAX_DOCUMENT_MEMORY_BYTES } from "./write-document-text";

/** Writes a ZIP of `figure-1`, `attachment-1` and so on, so that the document is parsed once for all of them. */
export async function writeEmbeddedFiles(file: DocumentFile, context: TaskContext) {
  context.limitMemory(MAX_DOCUMENT_MEMORY_BYTES);
  const figures: Figure[] = [];
  const { attachments = [] } = await openDocument(file, figures);
  const zip = new ZipFile();
  const add = (name: string, bytes: Uint8Array) => zip.addBuffer(Buffer.from(bytes), name, { compress: false });
  for (const [at, figure] of figures.entries()) {
    add(`figure-${at + 1}`, "picture" in figure ? figure.picture : await drawChart(figure.ast, figure.chart));
  }
  for (const [at, { bytes }] of attachments.entries()) add(`attachment-${at + 1}`, bytes);
  zip.end();
  await pipeline(zip.outputStream, createWriteStream(file.outputPath));
  return {};
}

export function readEmbeddedFile({ path, name }: { path: string; name: string }): Promise<Uint8Array> {
  return withZip(path, "document", async ({ file, entries }) => {
    const entry = entries.find((candidate) => entryName(candidate) === name);
    if (!entry) throw new Error(`${name} is missing`);
    return buffer(await file.openReadStreamPromise(entry));
  });
}

export async function drawFigure(
  { path, figure, ...drawing }: Drawing & { path: string; figure: number },
  context: TaskContext,
) {
  const bytes = await readEmbeddedFile({ path, name: `figure-${figure}` });
  const isChart = Buffer.from(bytes.subarray(0, 5)).toString() === "%PDF-";
  if (!isChart) return { ...(await drawPicture({ ...drawing, bytes }, context)), isChart };
  const chartPath = `${drawing.outputPath}.pdf`;
  await writeFile(chartPath, bytes);
  const { drawPdfPage } = await import("../pdf/draw-page");
  return { ...(await drawPdfPage({ ...drawing, path: chartPath, page: 1 }, context)), isChart };
}
