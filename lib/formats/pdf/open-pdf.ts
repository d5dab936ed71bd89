import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { findPackageJSON } from "node:module";
import path from "node:path";
import { getDocument, PDFDataRangeTransport, type PDFDocumentProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { AppError } from "@/lib/errors";
import { describePdfError, findPdfDamage, PDF_EDGE_BYTES } from "./pdf-damage";

const pdfjsFolder = path.dirname(findPackageJSON("pdfjs-dist", import.meta.url) ?? "");

/** Opens a PDF for the length of `read`. Only the parts of the file that `read` needs are loaded. */
export async function withPdf<Result>(
  { path: filePath, password }: { path: string; password?: string },
  read: (document: PDFDocumentProxy) => Promise<Result>,
): Promise<Result> {
  const file = openSync(filePath, "r");
  const { size } = fstatSync(file);
  const readBytes = (start: number, end: number) => {
    const bytes = new Uint8Array(Math.min(end, size) - start);
    readSync(file, bytes, { position: start });
    return bytes;
  };

  try {
    const damage = findPdfDamage(readBytes(0, PDF_EDGE_BYTES), readBytes(Math.max(0, size - PDF_EDGE_BYTES), size));
    if (damage) throw new AppError("unreadable_file", damage);

    const range = new PDFDataRangeTransport(size, null);
    range.requestDataRange = (start, end) => {
      const bytes = readBytes(start, end);
      queueMicrotask(() => range.onDataRange(start, bytes));
    };
    const loading = getDocument({
      range,
      password,
      rangeChunkSize: 256 * 1024,
      disableAutoFetch: true,
      disableStream: true,
      cMapUrl: `${pdfjsFolder}/cmaps/`,
      standardFontDataUrl: `${pdfjsFolder}/standard_fonts/`,
      wasmUrl: `${pdfjsFolder}/wasm/`,
      verbosity: 0,
    });
    try {
      return await read(await loading.promise);
    } catch (error) {
      throw describePdfError(error, password);
    } finally {
      await loading.destroy();
    }
  } finally {
    closeSync(file);
  }
}
