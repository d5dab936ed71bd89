import type { Rgb } from "./color-maps";
import type { Primitives } from "./primitives";

export type Paint =
  | { by: "level"; levels: Float32Array; table: Rgb[] }
  | { by: "point" | "primitive"; colors: Uint8Array }
  | { by: "all"; color: Rgb };

/** What lies above `position` along the axis is removed, or with `flipped` what lies below. */
export type Clip = { axis: number; position: number; flipped: boolean };

/** Points, lines or triangles that are drawn alike, in the browser or on the server. */
export type Layer = {
  role: keyof typeof layerStyles;
  positions: Float32Array;
  primitives: Primitives;
  paint: Paint;
  isClipped: boolean;
};

/** Sizes are in CSS pixels. `lift` brings a role in front of the others where they coincide. */
export const layerStyles = {
  block: { pointSize: 7, lineWidth: 3, lift: 0 },
  set: { pointSize: 7, lineWidth: 4, lift: 4 },
  edge: { pointSize: 1, lineWidth: 0, lift: 8 },
  marker: { pointSize: 11, lineWidth: 2, lift: 20_000 },
};

/** From 5,000 on, points are a cloud and lines a network, and are drawn finer. */
export const finenessOf = ({ faces }: Primitives) => (faces.length > 5000 ? 0.4 : 1);

/** The shares of a face's colour that it has in shadow, and that it gains by facing the light. */
export const lighting = { ambient: 0.5, diffuse: 0.56 };

/** Right, up and towards the viewer. It stands above and to the left, so that faces at equal angles differ. */
export const LIGHT = [-0.25, 0.45, 1] as const;
