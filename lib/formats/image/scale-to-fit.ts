/** What vision models take without scaling it down. */
const USUAL_EDGE = 1568;
const MAX_EDGE = 4096;

/** In pixels. With one side given the other follows the picture's shape. */
export type Frame = { width?: number; height?: number };

export function scaleToFit(size: Required<Frame>, { width, height }: Frame): number {
  const free = width || height ? MAX_EDGE : USUAL_EDGE;
  return Math.min((width ?? free) / size.width, (height ?? free) / size.height);
}

/** A picture to write. A PNG unless `type` says otherwise. */
export type Drawing = Frame & { outputPath: string; type?: "png" | "webp" };
