import sharp from "sharp";
import { AppError } from "@/lib/errors";

/** Decoding takes about eight bytes a pixel. The largest phone photographs in this format have 50 million. */
const MAX_PIXELS = 110e6;

/** By its first bytes: phones also send these named .jpg. AVIF shares the container, and sharp reads that itself. */
export function isHeic(head: Uint8Array) {
  const brands = Buffer.from(head.subarray(4, 40)).toString("latin1");
  return /^ftyp(hei[cx]|hev[cx]|m[is]f1)/.test(brands) && !brands.includes("avif");
}

/** Gives HEIC, which sharp cannot decode, as an upright JPEG, and any other picture as it is. */
export async function decodeIfHeic(bytes: Uint8Array): Promise<Uint8Array> {
  if (!isHeic(bytes)) return bytes;
  const frames = await (await import("heic-decode")).default.all({ buffer: bytes });
  try {
    const [frame] = frames;
    if (!frame) throw new Error("The file holds no picture");
    const { width, height } = frame;
    if (width * height > MAX_PIXELS) {
      throw new AppError(
        "limit_exceeded",
        `This image is ${width} by ${height} pixels, more than the limit of 110 million.`,
      );
    }
    const pixels = sharp((await frame.decode()).data, { raw: { width, height, channels: 4 } });
    return await pixels.flatten({ background: "white" }).jpeg({ quality: 92 }).toBuffer();
  } finally {
    frames.dispose();
  }
}
