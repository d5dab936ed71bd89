import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import sharp, { type Sharp } from "sharp";
import { AppError, isAppError } from "@/lib/errors";
import type { TaskContext } from "../tasks";
import { type TextSummary, writeTextParts } from "../text/text-parts";
import { decodeIfHeic, isHeic } from "./decode-heic";
import { type Drawing, scaleToFit } from "./scale-to-fit";

/** 16,384 squared: above the largest phone camera's 200 million. */
const MAX_PIXELS = 2 ** 28;
const MAX_MEMORY_BYTES = 1536 * 2 ** 20;

// Its cache goes by path and keeps files open, and a worker outlives the files that it reads.
sharp.cache(false);

export type ImageFacts = {
  /** As it is shown, after any EXIF rotation. */
  width: number;
  height: number;
  imageFormat: string;
  hasAlpha: boolean;
  frames: number;
};

/** `page` counts a TIFF's pages from 1. */
export type ImageSource = ({ path: string } | { bytes: Uint8Array }) & { page?: number };

export function describeImage(source: { path: string }): Promise<ImageFacts> {
  return withImage(source, async (_, facts) => facts);
}

/** Writes a picture upright and without metadata. Only a drawing is enlarged to fit the frame. */
export function drawPicture({ type = "png", ...request }: ImageSource & Drawing, context: TaskContext) {
  context.limitMemory(MAX_MEMORY_BYTES);
  return withImage(request, async (image, facts) => {
    const scale = Math.min(facts.imageFormat === "svg" ? Infinity : 1, scaleToFit(facts, request));
    const [width, height] = [facts.width, facts.height].map((edge) => Math.max(1, Math.round(edge * scale)));
    await image.resize(width, height, { fit: "fill" }).toFormat(type).toFile(request.outputPath);
    return { width, height };
  });
}

/** Writes a WebP that fits a square of `size` pixels. */
export function makeThumbnail(
  { size, ...file }: { path: string; outputPath: string; size: number },
  context: TaskContext,
) {
  return drawPicture({ ...file, width: size, height: size, type: "webp" }, context);
}

/** A picture's text is empty until OCR has read it. A TIFF is taken for a scan, and any other for a photograph. */
export async function writeImageText({ path, outputPath }: { path: string; outputPath: string }): Promise<TextSummary> {
  const { imageFormat, frames } = await describeImage({ path });
  if (imageFormat !== "tiff") {
    await writeTextParts(outputPath, [{ text: "" }]);
    return { notes: [], scans: [{ page: 1, regions: [] }] };
  }
  const scans = Array.from({ length: frames }, (_, at) => ({ page: at + 1 }));
  await writeTextParts(
    outputPath,
    scans.map(({ page }) => ({ page, text: "" })),
  );
  return { unit: "page", pages: frames, notes: [], scans };
}

export async function withImage<Result>(
  source: ImageSource,
  use: (image: Sharp, facts: ImageFacts) => Promise<Result>,
) {
  try {
    // From a path, an SVG could draw the files beside it into its picture.
    sharp.block({ operation: ["VipsForeignLoadSvgFile", "VipsForeignLoadVips"] });
    const stored = "path" in source ? source.path : source.bytes;
    const heic = isHeic(typeof stored === "string" ? await buffer(createReadStream(stored, { end: 63 })) : stored);
    const input = heic ? await decodeIfHeic(typeof stored === "string" ? await readFile(stored) : stored) : stored;
    const options = { autoOrient: true, failOn: "truncated", limitInputPixels: false } as const;
    const { pages = 1 } = await sharp(input, options).metadata();
    const { page = 1 } = source;
    if (page > pages)
      throw new AppError("invalid_request", `There is no page ${page}: this image ends at page ${pages}.`);
    const image = sharp(input, { ...options, page: page - 1 });
    const { autoOrient, format, compression, hasAlpha } = await image.metadata();
    const { width, height } = autoOrient;
    if (width * height > MAX_PIXELS) {
      const message = `This image is ${width} by ${height} pixels, more than the limit of 268 million.`;
      throw new AppError("limit_exceeded", message);
    }
    const imageFormat = heic ? "heic" : compression === "av1" ? "avif" : format;
    return await use(image, { width, height, imageFormat, hasAlpha, frames: pages });
  } catch (cause) {
    if (isAppError(cause)) throw cause;
    const message = "This is not a readable image: it is cut off, damaged, or another format with the wrong extension.";
    throw new AppError("unreadable_file", message, { cause });
  }
}
