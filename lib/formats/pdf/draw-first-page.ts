import { writeFile } from "node:fs/promises";
import type { TaskContext } from "../tasks";
import { withPdf } from "./open-pdf";

const MAX_MEMORY_BYTES = 2 ** 30;

/** Under Node, pdf.js draws on the canvas of its own dependency, @napi-rs/canvas. */
type CanvasFactory = {
  create(width: number, height: number): { canvas: HTMLCanvasElement & { toBuffer(type: string): Buffer } };
};

/** Writes a WebP of the first page that fits a square of `size` pixels. */
export function drawFirstPage(request: { path: string; outputPath: string; size: number }, context: TaskContext) {
  context.limitMemory(MAX_MEMORY_BYTES);
  return withPdf(request, async (document) => {
    const page = await document.getPage(1);
    const { width, height } = page.getViewport({ scale: 1 });
    const viewport = page.getViewport({ scale: request.size / Math.max(width, height) });
    const factory = document.canvasFactory as CanvasFactory;
    const { canvas } = factory.create(Math.ceil(viewport.width), Math.ceil(viewport.height));
    await page.render({ canvas, viewport }).promise;
    await writeFile(request.outputPath, canvas.toBuffer("image/webp"));
  });
}
