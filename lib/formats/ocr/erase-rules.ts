import sharp from "sharp";

/** A share of the paper's brightness. A hairline is scanned as light grey. */
const DARK = 0.82;
/** In pixels. Anything thicker is a large letter or a shaded band. */
const MAX_THICKNESS = 7;
/** In shares of the picture's longer side, and in pixels. The line that joins Hindi letters is shorter. */
const MIN_LENGTH = { upright: { share: 0.03, pixels: 70 }, level: { share: 0.1, pixels: 250 } };

/** A picture seen as parallel tracks: `along` and `across` are the steps between its pixels. */
type Tracks = { count: number; length: number; along: number; across: number; least: number };

function erase(grey: Buffer, erased: Buffer, dark: number, { count, length, along, across, least }: Tracks) {
  const isDark = (at: number) => (grey[at] ?? 255) < dark;
  // Where two rules cross, neither is thin until the other is gone.
  const isLeft = (at: number) => (erased[at] ?? 255) < dark;
  function eraseIfThin(at: number) {
    let [before, after] = [1, 1];
    while (before <= MAX_THICKNESS && isLeft(at - before * across)) before++;
    while (after <= MAX_THICKNESS && isLeft(at + after * across)) after++;
    if (before + after - 1 > MAX_THICKNESS) return;
    for (let step = -before; step <= after; step++) erased[at + step * across] = 255;
  }
  for (let track = 1; track < count - 1; track++) {
    let run = 0;
    for (let step = 0; step <= length; step++) {
      const at = track * across + step * along;
      // A rule on a slightly crooked page wanders from track to track.
      if (step < length && (isDark(at) || isDark(at - across) || isDark(at + across))) run++;
      else {
        if (run >= least)
          for (let back = 1; back <= run; back++) if (isDark(at - back * along)) eraseIfThin(at - back * along);
        run = 0;
      }
    }
  }
}

/** Tesseract takes a ruled table for a drawing, and leaves out whole columns of it. Light shading goes too. */
export async function eraseRules(png: Buffer): Promise<Buffer> {
  const { data, info } = await sharp(png).greyscale().raw().toBuffer({ resolveWithObject: true });
  const { width, height } = info;
  const least = ({ share, pixels }: typeof MIN_LENGTH.level) => Math.max(pixels, share * Math.max(width, height));
  const erased = Buffer.from(data);
  const sample = Uint8Array.from({ length: 1001 }, (_, at) => data[(at * 7919 * 131) % data.length] ?? 255);
  const paper = sample.sort()[500] ?? 255;
  erase(data, erased, DARK * paper, {
    count: width,
    length: height,
    along: width,
    across: 1,
    least: least(MIN_LENGTH.upright),
  });
  erase(data, erased, DARK * paper, {
    count: height,
    length: width,
    along: 1,
    across: width,
    least: least(MIN_LENGTH.level),
  });
  return sharp(erased, { raw: { width, height, channels: 1 } })
    .linear(255 / Math.max(128, DARK * paper), 0)
    .greyscale()
    .png()
    .toBuffer();
}
