import { readFile } from "node:fs/promises";
import sharp from "sharp";
import { AppError } from "@/lib/errors";
import { decodeIfHeic } from "../image/decode-heic";
import { documentLimits } from "./limits";
import { LOGO_BOX } from "./page-layout";
import type { Picture } from "./tree";

export type PictureFile = { fileName: string } & ({ path: string } | { bytes: Uint8Array });

/** About 300 dots an inch across a page. */
const MAX_EDGE = 2000;

/** Any image that sharp reads, upright and no larger than print needs. */
export async function readPicture(file: PictureFile): Promise<Picture> {
  // From a buffer, an SVG has no folder, and so cannot draw other files into itself.
  const bytes = "bytes" in file ? file.bytes : await readFile(file.path);
  try {
    const image = sharp(await decodeIfHeic(bytes), { limitInputPixels: documentLimits.figurePixels, autoOrient: true });
    const { format, autoOrient: size } = await image.metadata();
    image.resize(MAX_EDGE, MAX_EDGE, { fit: "inside", withoutEnlargement: format !== "svg" });
    if (format === "jpeg") return { ...size, type: "jpg", data: await image.jpeg({ quality: 90 }).toBuffer() };
    return { ...size, type: "png", data: await image.png().toBuffer() };
  } catch (cause) {
    const limit = `${documentLimits.figurePixels / 1e6} megapixels`;
    throw new AppError(
      "unreadable_file",
      `"${file.fileName}" cannot be shown in a document. Use a PNG, JPEG, WebP, GIF or SVG image of at most ${limit}, or a chart.`,
      { cause },
    );
  }
}

/** A PNG that is sharp at the size of a logo, and no larger. */
export async function fitLogo({ bytes }: { bytes: Uint8Array }): Promise<Uint8Array> {
  const { data } = await readPicture({ bytes, fileName: "logo" });
  const dotsPerPoint = 6;
  return sharp(data)
    .resize(LOGO_BOX.width * dotsPerPoint, LOGO_BOX.height * dotsPerPoint, { fit: "inside", withoutEnlargement: true })
    .png()
    .toBuffer();
}
