import sharp, { type Sharp } from "sharp";
import { AppError, isAppError } from "@/lib/errors";
import type { TaskContext } from "../tasks";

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

/** Reads only the header. */
export function describeImage({ path }: { path: string }): Promise<ImageFacts> {
  return withImage(path, async (_, facts) => facts);
}

/** Writes a WebP that fits a square of `size` pixels, upright and without metadata. Never enlarges. */
export function makeThumbnail(request: { path: string; outputPath: string; size: number }, context: TaskContext) {
  context.limitMemory(MAX_MEMORY_BYTES);
  return withImage(request.path, async (image) => {
    const resized = image.resize(request.size, request.size, { fit: "inside", withoutEnlargement: true });
    await resized.webp({ quality: 80 }).toFile(request.outputPath);
  });
}

async function withImage<Result>(path: string, use: (image: Sharp, facts: ImageFacts) => Promise<Result>) {
  try {
    // From a path, an SVG could draw the files beside it into its picture.
    sharp.block({ operation: ["VipsForeignLoadSvgFile", "VipsForeignLoadVips"] });
    const image = sharp(path, { autoOrient: true, failOn: "truncated", limitInputPixels: false });
    const { autoOrient, format, compression, hasAlpha, pages = 1 } = await image.metadata();
    const { width, height } = autoOrient;
    if (width * height > MAX_PIXELS) {
      const message = `This image is ${width} by ${height} pixels, more than the limit of 268 million.`;
      throw new AppError("limit_exceeded", message);
    }
    const imageFormat = compression === "av1" ? "avif" : format;
    return await use(image, { width, height, imageFormat, hasAlpha, frames: pages });
  } catch (cause) {
    if (isAppError(cause)) throw cause;
    const message = "This is not a readable image: it is cut off, damaged, or another format with the wrong extension.";
    throw new AppError("unreadable_file", message, { cause });
  }
}
