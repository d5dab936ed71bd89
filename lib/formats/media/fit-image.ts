import { readFile } from "node:fs/promises";
import sharp, { type Metadata, type Sharp } from "sharp";
import { AppError } from "@/lib/errors";
import { decodeIfHeic } from "../image/decode-heic";

export type ImageRules = {
  /** sharp's names for the formats taken. JPEG must be among them. */
  formats: string[];
  maxBytes: number;
  /** Given when an animated GIF is taken. */
  maxAnimatedBytes?: number;
  /** Width over height. */
  ratio?: { min: number; max: number };
  maxEdge?: number;
  /** Only 8-bit RGB and RGBA are taken. */
  trueColour?: boolean;
  /** The receiver ignores EXIF rotation. */
  upright?: boolean;
};

export type FittedImage = {
  contentType: string;
  animated: boolean;
  /** Absent when the file fits as it is. */
  converted?: { bytes: Uint8Array; changes: string[] };
};

export type ImageFile = { path: string } | { bytes: Uint8Array };

type Size = { width: number; height: number };

const MAX_CONVERTED_EDGE = 4096;
const DRAWING_EDGE = 1600;
const WHITE = "#ffffff";

/** Leaves an image that meets the rules alone. Any other is converted, padded and scaled down until it does. */
export async function fitImage({ rules, ...file }: ImageFile & { rules: ImageRules }): Promise<FittedImage> {
  // From a buffer, an SVG cannot refer to the files that lie beside it.
  const stored = "path" in file ? await readFile(file.path) : file.bytes;
  try {
    const source = await decodeIfHeic(stored);
    const image = await sharp(source).metadata();
    const animated = (image.pages ?? 1) > 1 && image.delay !== undefined;
    if (animated && image.format === "gif" && rules.maxAnimatedBytes) {
      if (source.length <= rules.maxAnimatedBytes) return { contentType: "image/gif", animated };
      const limit = `${Math.floor(rules.maxAnimatedBytes / 1e6)} MB`;
      throw new AppError("limit_exceeded", `An animated GIF may be at most ${limit} here. Send it as a video.`);
    }
    if (!animated && source === stored && source.length <= rules.maxBytes && meets(image, rules)) {
      return { contentType: `image/${image.format}`, animated };
    }
    const fitted = await convert(source, image, rules);
    if (source !== stored) fitted.converted.changes[0] = "Converted to JPEG";
    if (animated) fitted.converted.changes.push("Only the first frame goes out");
    return fitted;
  } catch (cause) {
    if (cause instanceof AppError) throw cause;
    const message = "The file cannot be read as a JPEG, PNG, WebP, GIF, TIFF, HEIC, AVIF or SVG image. Save it as one.";
    throw new AppError("unreadable_file", message, { cause });
  }
}

function meets(image: Metadata, rules: ImageRules): boolean {
  const size = image.autoOrient;
  const frame = padded(size, rules);
  const trueColour = image.depth === "uchar" && image.space === "srgb" && image.channels >= 3 && !image.isPalette;
  return (
    rules.formats.includes(image.format) &&
    frame.width === size.width &&
    frame.height === size.height &&
    Math.max(size.width, size.height) <= (rules.maxEdge ?? Number.POSITIVE_INFINITY) &&
    ((image.orientation ?? 1) === 1 || !rules.upright) &&
    (trueColour || !rules.trueColour)
  );
}

/** The smallest frame of an allowed ratio around a picture. */
function padded({ width, height }: Size, { ratio }: ImageRules): Size {
  if (!ratio) return { width, height };
  return {
    width: Math.max(width, Math.ceil(height * ratio.min)),
    height: Math.max(height, Math.ceil(width / ratio.max)),
  };
}

async function convert(source: Uint8Array, image: Metadata, rules: ImageRules) {
  const original = image.autoOrient;
  const longest = Math.max(original.width, original.height);
  const isDrawing = image.format === "svg";
  const edge = Math.min(isDrawing ? DRAWING_EDGE : MAX_CONVERTED_EDGE, rules.maxEdge ?? Infinity);
  let scale = isDrawing ? edge / longest : Math.min(1, edge / longest);
  // PNG keeps lines and transparency, so it is tried first for what was not a photograph.
  let format: "png" | "jpeg" = rules.formats.includes("png") && image.format !== "jpeg" ? "png" : "jpeg";

  for (;;) {
    const size = { width: scaled(original.width, scale), height: scaled(original.height, scale) };
    const frame = padded(size, rules);
    const picture = place(sharp(source).autoOrient().toColourspace("srgb"), size, frame);
    const encoder = format === "png" ? picture.png() : picture.flatten({ background: WHITE }).jpeg({ quality: 90 });
    const bytes = await encoder.toBuffer();
    if (bytes.length <= rules.maxBytes) {
      const changes = [format === image.format ? "Saved again to fit" : `Converted to ${format.toUpperCase()}`];
      if (scale < 1 && !isDrawing) changes.push(`Scaled down to ${size.width} × ${size.height}`);
      if (frame.width > size.width || frame.height > size.height) {
        changes.push(`Padded with white to ${frame.width} × ${frame.height}`);
      }
      return { contentType: `image/${format}`, animated: false, converted: { bytes, changes } };
    }
    if (format === "jpeg") scale *= 0.95 * Math.sqrt(rules.maxBytes / bytes.length);
    format = "jpeg";
  }
}

function scaled(length: number, scale: number): number {
  return Math.max(1, Math.round(length * scale));
}

function place(picture: Sharp, size: Size, frame: Size): Sharp {
  const left = Math.floor((frame.width - size.width) / 2);
  const top = Math.floor((frame.height - size.height) / 2);
  const right = frame.width - size.width - left;
  const bottom = frame.height - size.height - top;
  return picture.resize({ ...size, fit: "fill" }).extend({ left, top, right, bottom, background: WHITE });
}
