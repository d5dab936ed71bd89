import sharp from "sharp";
import { AppError } from "@/lib/errors";
import { type Annotations, drawAnnotations, PAGE } from "./annotations";
import { drawScene, type Scene } from "./draw-scene";

export type PictureFile = { outputPath: string; width?: number; height?: number };

/** In a smaller picture, the annotations could not be read. */
const MIN_ANNOTATED_PIXELS = 300;
const MAX_PIXELS = 4096;

const fromPixels = (pixels: Uint8Array, width: number, height: number) =>
  sharp(pixels, { raw: { width, height, channels: 4, premultiplied: true } });

const withMargin = (width: number, height: number, margin: number) => ({
  left: margin,
  top: margin,
  width: width - 2 * margin,
  height: height - 2 * margin,
});

/** A PNG on white, as a report wants it. A side that is not given follows from the other, as 4 to 3. */
export async function writePicture(scene: Scene, annotations: Annotations, file: PictureFile) {
  const width = file.width ?? Math.min(MAX_PIXELS, Math.round(((file.height ?? PAGE.height) * 4) / 3));
  const height = file.height ?? Math.round((width * 3) / 4);
  const zoom = Math.min(width / PAGE.width, height / PAGE.height);
  const isAnnotated = Math.min(width, height) >= MIN_ANNOTATED_PIXELS;
  const box = withMargin(width, height, PAGE.margin * zoom);
  if (isAnnotated) Object.assign(box, { top: PAGE.header * zoom, height: height - (PAGE.header + PAGE.footer) * zoom });

  const { pixels, isEmpty, ...projection } = drawScene(scene, { width, height, box, pixelRatio: 1.6 * zoom });
  if (isEmpty) {
    const advice = scene.clip
      ? "The cut removes all of it, or it is seen edge on."
      : "It has no shapes, or is seen edge on.";
    throw new AppError("invalid_request", `There is nothing to draw in this view. ${advice}`);
  }
  const { svg, unlabelled = 0 } =
    (isAnnotated && drawAnnotations(annotations, { width, height, zoom, ...projection, ...scene })) || {};
  await fromPixels(pixels, width, height)
    .flatten({ background: "white" })
    .composite(svg ? [{ input: Buffer.from(svg) }] : [])
    .png({ compressionLevel: 4 })
    .toFile(file.outputPath);
  return { size: { width, height }, unlabelled };
}

/** A WebP of the scene alone. It is transparent, to suit either theme. */
export async function writeThumbnail(scene: Scene, { outputPath, size }: { outputPath: string; size: number }) {
  const [width, height] = [size, Math.round((size * 3) / 4)];
  const { pixels, isEmpty } = drawScene(scene, {
    width,
    height,
    box: withMargin(width, height, 0.076 * height),
    pixelRatio: 1,
  });
  if (isEmpty) throw new AppError("not_found", "This file has no shapes to draw.");
  await fromPixels(pixels, width, height).webp({ quality: 85 }).toFile(outputPath);
}
