import sharp from "sharp";
import type { Worker } from "tesseract.js";
import { type ImageSource, withImage } from "../image/read-image";
import type { TaskContext } from "../tasks";
import type { Scan } from "../text/text-parts";
import { eraseRules } from "./erase-rules";
import { openRecognizer } from "./open-recognizer";
import { type Recognized, recognizePicture } from "./recognize-picture";

const MAX_MEMORY_BYTES = 2 * 2 ** 30;
const DOTS_PER_POINT = 250 / 72;
const MAX_PIXELS = 16e6;

type Request = {
  path: string;
  /** Figures are in the ZIP of a document's embedded files. */
  kind: "pdf" | "image" | "figures";
  password?: string;
  scans: Scan[];
  languages: string[];
  /** A path beside which scratch files may be written. */
  outputPath: string;
};

async function paintScans({ path, password, scans }: Request) {
  const { withPdf } = await import("../pdf/open-pdf");
  const { paintPage } = await import("../pdf/draw-page");
  return withPdf({ path, password }, async (document) => {
    const pictures: Buffer[] = [];
    for (const { page: number, regions } of scans) {
      const page = await document.getPage(number);
      const size = page.getViewport({ scale: 1 });
      const scale = Math.min(DOTS_PER_POINT, Math.sqrt(MAX_PIXELS / (size.width * size.height)));
      const canvas = await paintPage(document, page, scale);
      const { width, height } = canvas;
      const pen = canvas.getContext("2d");
      if (pen && regions) {
        // Only the pictures are kept: the rest of the page is text already.
        pen.resetTransform();
        pen.beginPath();
        for (const region of regions)
          pen.rect(region.x * width, region.y * height, region.width * width, region.height * height);
        pen.globalCompositeOperation = "destination-in";
        pen.fill();
      }
      pictures.push(
        await sharp(canvas.toBuffer("image/png")).flatten({ background: "white" }).greyscale().png().toBuffer(),
      );
    }
    return pictures;
  });
}

/** Small print is read better when it is enlarged. */
const scalePicture = (source: ImageSource) =>
  withImage(source, (image, { width, height }) => {
    const scale = Math.min(Math.max(width, height) < 1500 ? 2 : 1, Math.sqrt(MAX_PIXELS / (width * height)));
    return image
      .resize(Math.ceil(width * scale))
      .flatten({ background: "white" })
      .greyscale()
      .png()
      .toBuffer();
  });

async function sourceOf({ path, kind }: Request, { page }: Scan): Promise<ImageSource> {
  if (kind !== "figures") return { path, page };
  const { readEmbeddedFile } = await import("../office/embedded-files");
  return { bytes: await readEmbeddedFile({ path, name: `figure-${page}` }) };
}

/** Reads a few pages by OCR, offline. */
export async function recognizeScans(request: Request, context?: TaskContext): Promise<Recognized[]> {
  context?.limitMemory(MAX_MEMORY_BYTES);
  const { kind, scans } = request;
  const painted = kind === "pdf" ? await paintScans(request) : [];
  const recognized: Recognized[] = [];
  let worker: Worker | undefined;
  try {
    for (const [at, scan] of scans.entries()) {
      const png = painted[at] ?? (await scalePicture(await sourceOf(request, scan)));
      const [grey] = (await sharp(png).stats()).channels;
      if (grey && grey.max - grey.min < 16) {
        recognized.push({ page: scan.page, text: "", isDoubtful: false });
        continue;
      }
      worker ??= await openRecognizer(request.languages, request.outputPath);
      recognized.push(await recognizePicture(worker, await eraseRules(png), scan));
      context?.reportProgress((at + 1) / scans.length);
    }
    return recognized;
  } finally {
    await worker?.terminate();
  }
}
