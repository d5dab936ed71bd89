import { writeFile } from "node:fs/promises";
import type { PDFDocumentProxy, PDFPageProxy } from "pdfjs-dist/legacy/build/pdf.mjs";
import { AppError } from "@/lib/errors";
import { type Drawing, scaleToFit } from "../image/scale-to-fit";
import type { TaskContext } from "../tasks";
import { withPdf } from "./open-pdf";

const MAX_MEMORY_BYTES = 2 ** 30;

/** Under Node, pdf.js draws on the canvas of its own dependency, @napi-rs/canvas. */
type CanvasFactory = {
  create(width: number, height: number): { canvas: HTMLCanvasElement & { toBuffer(type: string): Buffer } };
};

export async function paintPage(document: PDFDocumentProxy, page: PDFPageProxy, scale: number) {
  const viewport = page.getViewport({ scale });
  const [width = 1, height = 1] = [viewport.width, viewport.height].map((edge) => Math.max(1, Math.round(edge)));
  const { canvas } = (document.canvasFactory as CanvasFactory).create(width, height);
  await page.render({ canvas, viewport }).promise;
  return canvas;
}

type Request = Drawing & { path: string; password?: string; page: number };

/** Writes a picture of a page, as large as fits the frame. */
export function drawPdfPage({ type = "png", ...request }: Request, context: TaskContext) {
  context.limitMemory(MAX_MEMORY_BYTES);
  return withPdf(request, async (document) => {
    const pages = document.numPages;
    if (request.page > pages) {
      throw new AppError("invalid_request", `There is no page ${request.page}: this PDF ends at page ${pages}.`);
    }
    const page = await document.getPage(request.page);
    const canvas = await paintPage(document, page, scaleToFit(page.getViewport({ scale: 1 }), request));
    await writeFile(request.outputPath, canvas.toBuffer(`image/${type}`));
    return { pages, width: canvas.width, height: canvas.height };
  });
}
