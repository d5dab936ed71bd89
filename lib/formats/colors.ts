const channels = (color: string) => [1, 3, 5].map((start) => Number.parseInt(color.slice(start, start + 2), 16));
const toHex = (values: number[]) =>
  `#${values.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`;

/** Mixes a `#rrggbb` colour with white. */
export const lighten = (color: string, share: number) =>
  toHex(channels(color).map((value) => value + (255 - value) * share));

/** WCAG's ratio, with the sRGB curve taken as a power of 2.2. */
function contrastWithWhite(color: string) {
  const [red = 0, green = 0, blue = 0] = channels(color).map((value) => (value / 255) ** 2.2);
  return 1.05 / (0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05);
}

/** A project's colour, or ours. Darkens a pale colour until it can be read on white, and white can be read on it. */
export function accentColor(chosen?: string | null): string {
  const color = chosen ?? "#1f4e79";
  return contrastWithWhite(color) >= 4 ? color : accentColor(toHex(channels(color).map((value) => value * 0.95)));
}

/** Puts `color` first, in place of the palette's colour that is most like it. */
export function paletteLedBy(color: string, palette: string[]) {
  const own = channels(color);
  const distances = palette.map((other) => Math.hypot(...channels(other).map((value, at) => value - (own[at] ?? 0))));
  return [color, ...palette.toSpliced(distances.indexOf(Math.min(...distances)), 1)];
}
