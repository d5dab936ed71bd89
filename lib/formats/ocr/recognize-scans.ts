import sharp from "sharp";
import { PSM, type Worker } from "tesseract.js";
import { withImage } from "../image/read-image";
import type { TaskContext } from "../tasks";
import type { Scan } from "../text/text-parts";
import { openRecognizer } from "./open-recognizer";

const MAX_MEMORY_BYTES = 2 * 2 ** 30;
const DOTS_PER_POINT = 250 / 72;
const MAX_PIXELS = 16e6;
/** Tesseract's own scale, to 100. It finds doubtful letters in any photograph, so a picture must do better than a page. */
const CONFIDENCE = { pageLine: 40, pictureLine: 65, clear: 75, shortWord: 85 };

export type Recognized = { page: number; text: string; isDoubtful: boolean };

type Request = {
  path: string;
  kind: "pdf" | "image";
  password?: string;
  scans: Scan[];
  languages: string[];
  /** A path beside which scratch files may be written. */
  outputPath: string;
};

async function recognizeOnce(worker: Worker, png: Buffer, isPicture: boolean, mode = PSM.AUTO) {
  // Tesseract's default mode takes a page for one column.
  await worker.setParameters({ tessedit_pageseg_mode: mode });
  const { data } = await worker.recognize(png, { rotateAuto: true }, { blocks: true });
  const least = isPicture || mode === PSM.SPARSE_TEXT ? CONFIDENCE.pictureLine : CONFIDENCE.pageLine;
  const paragraphs = (data.blocks ?? []).flatMap((block) => block.paragraphs);
  const lines = paragraphs
    .flatMap((paragraph) => paragraph.lines)
    .filter(({ text, confidence }) =>
      (confidence >= CONFIDENCE.shortWord ? /[\p{L}\p{N}]{2}/u : /[\p{L}\p{N}]{3}/u).test(text),
    );
  const text = paragraphs
    .map((paragraph) => paragraph.lines.filter(({ confidence }) => confidence >= least).map((line) => line.text.trim()))
    .map((kept) => kept.join("\n").replace(/(?<=\p{Ll})-\n(?=\p{Ll})/gu, ""))
    .filter(Boolean)
    .join("\n\n");
  const count = (atLeast: number) =>
    lines.reduce((sum, line) => sum + (line.confidence >= atLeast ? line.text.length : 0), 0);
  return {
    text: count(least) > 0 ? text : "",
    clear: count(CONFIDENCE.clear),
    unclear: count(0) - count(CONFIDENCE.clear),
  };
}

/** A page that reads badly may have been scanned on its side or upside down. */
async function recognize(
  worker: Worker,
  png: Buffer,
  { page, regions }: Scan,
  isPicture: boolean,
): Promise<Recognized> {
  let best = await recognizeOnce(worker, png, isPicture);
  // A few words on a drawing or a sign make no block of text.
  if (!best.text && !regions) best = await recognizeOnce(worker, png, isPicture, PSM.SPARSE_TEXT);
  for (const angle of [180, 90, 270]) {
    if (regions || best.clear >= best.unclear || best.unclear < 20) break;
    const turned = await recognizeOnce(worker, await sharp(png).rotate(angle).png().toBuffer(), isPicture);
    if (turned.clear > best.clear) best = turned;
  }
  return { page, text: best.text, isDoubtful: best.unclear > best.clear / 10 };
}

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
const scalePage = (path: string, page: number) =>
  withImage({ path, page }, (image, { width, height }) => {
    const scale = Math.min(Math.max(width, height) < 1500 ? 2 : 1, Math.sqrt(MAX_PIXELS / (width * height)));
    return image
      .resize(Math.ceil(width * scale))
      .flatten({ background: "white" })
      .greyscale()
      .png()
      .toBuffer();
  });

/** Reads a few pages by OCR, offline. */
export async function recognizeScans(request: Request, context?: TaskContext): Promise<Recognized[]> {
  context?.limitMemory(MAX_MEMORY_BYTES);
  const { path, kind, scans } = request;
  const painted = kind === "pdf" ? await paintScans(request) : [];
  const recognized: Recognized[] = [];
  let worker: Worker | undefined;
  try {
    for (const [at, scan] of scans.entries()) {
      const png = painted[at] ?? (await scalePage(path, scan.page));
      const [grey] = (await sharp(png).stats()).channels;
      if (grey && grey.max - grey.min < 16) {
        recognized.push({ page: scan.page, text: "", isDoubtful: false });
        continue;
      }
      worker ??= await openRecognizer(request.languages, request.outputPath);
      recognized.push(await recognize(worker, png, scan, scan.regions !== undefined));
      context?.reportProgress((at + 1) / scans.length);
    }
    return recognized;
  } finally {
    await worker?.terminate();
  }
}
