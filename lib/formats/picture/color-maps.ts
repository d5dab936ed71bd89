import type { Range } from "@/lib/contract/mesh";

export type Rgb = [number, number, number];

/** Evenly spaced stops, from the lowest value to the highest. */
export const colorMaps = {
  Viridis: "#440154 #472d7b #3b528b #2c728e #21918c #28ae80 #5ec962 #addc30 #fde725",
  "Cool to warm": "#3b4cc0 #6282ea #8db0fe #b8d0f9 #dddddd #f5c4ad #f49a7b #de604d #b40426",
  Rainbow: "#2030d0 #1e80f0 #20c8e0 #30d890 #70e040 #d8e030 #fcb020 #f06018 #c01010",
  Inferno: "#000004 #210c4a #57106e #8a226a #bc3754 #e45a31 #f98e09 #f9cb35 #fcffa4",
  Greys: "#303030 #f0f0f0",
};
export type ColorMap = keyof typeof colorMaps;

export const stopsOf = (map: ColorMap) => colorMaps[map].split(" ");

export const toRgb = (hex: string) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)) as Rgb;

export const UNDEFINED_COLOR = toRgb("#a9aeab");

const groupColors = "#7fa8c9 #e0a96d #86b893 #cf8a8a #a895c9 #c9bd7a #72b8b8 #c993b5 #9aa66f #b0967f".split(" ");
const setColors = "#e4572e #f3b700 #c13cb7 #2f9e44 #1c7ed6 #7048e8".split(" ");

/** Blocks are muted and sets are vivid, so that a set stands out on its block. */
export function groupColor(kind: string, index: number): string {
  const colors = kind === "block" ? groupColors : setColors;
  return colors[index % colors.length]!;
}

export function colorTable(map: ColorMap): Rgb[] {
  const stops = stopsOf(map).map(toRgb);
  return Array.from({ length: 256 }, (_, entry) => {
    const place = (entry / 255) * (stops.length - 1);
    const [from, to] = [stops[Math.floor(place)]!, stops[Math.ceil(place)]!];
    return from.map((channel, at) => Math.round(channel + (to[at]! - channel) * (place % 1))) as Rgb;
  });
}

/** A range too narrow for 32-bit floats is round-off in a constant field. */
export const isConstant = ({ min, max }: Range) => Math.abs(max - min) <= 3e-7 * Math.max(Math.abs(min), Math.abs(max));

/** Maps the range to 0 to 1. Values outside it stay outside, so that interpolation across a face stays true. */
export function toLevels(values: Float32Array, range: Range): Float32Array {
  if (isConstant(range)) return values.map((value) => 0.5 + 0 * value);
  return values.map((value) => (value - range.min) / (range.max - range.min));
}
