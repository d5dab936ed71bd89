import { Matrix4, Plane, Vector3 } from "three";
import type { Bounds } from "@/lib/contract/mesh";
import { boundsOf } from "../mesh/geometry";
import { NumberList } from "../mesh/numbers";
import { type Rgb, toRgb } from "../picture/color-maps";
import type { SceneLayer } from "../picture/draw-layer";
import type { Clip } from "../picture/layer";
import { sliceSolid } from "./slice-solid";
import { type IfcSolids, type ProductShape, piecesOf } from "./solids";

/** A product as it is to be drawn. Without `color` it has its own. */
export type Shown = { shape: ProductShape; color?: Rgb; capColor?: Rgb; opacity?: number; showsThrough?: boolean };

const CAP_COLOR = toRgb("#3d4442");
/** It shows on white, and in a thumbnail on the dark theme. */
const DOT_COLOR = toRgb("#77817d");
const GLASS_OPACITY = 0.4;
const THROUGH_OPACITY = 0.4;

function createLayerBuilder(positions: Float32Array, style: Partial<SceneLayer>) {
  const [cells, objects, colors] = [
    new NumberList(Uint32Array),
    new NumberList(Uint32Array),
    new NumberList(Uint8Array),
  ];
  return {
    add(indices: ArrayLike<number>, color: ArrayLike<number>, object: number) {
      for (let at = 0; at < indices.length; at += 3) {
        cells.push(3);
        objects.push(object);
        for (let part = 0; part < 3; part++) {
          cells.push(indices[at + part]!);
          colors.push(color[part]!);
        }
      }
    },
    done: (): SceneLayer => ({
      role: "block",
      positions,
      primitives: { size: 3, cells: cells.toArray(), faces: objects.toArray().map((_, at) => at) },
      paint: { by: "primitive", colors: colors.toArray() },
      objects: objects.toArray(),
      isClipped: true,
      ...style,
    }),
  };
}

/** Where a plane across `axis` passes through each piece of a product. */
export function sliceProduct(solids: IfcSolids, shape: ProductShape, { axis, position }: Omit<Clip, "flipped">) {
  const level = position + solids.origin[axis]!;
  if (level < shape.min[axis]! || level > shape.max[axis]!) return [];
  const plane = new Plane(new Vector3().setComponent(axis, 1), -position);
  const { positions } = solids;
  return piecesOf(solids, shape).map(({ indices }) =>
    sliceSolid({ positions, indices, transform: new Matrix4() }, plane),
  );
}

/** The faces that close a cut through solids, which would otherwise look hollow. */
function capsOf(solids: IfcSolids, shown: Shown[], clip: Clip): SceneLayer {
  const caps = shown.flatMap((product, object) =>
    (product.opacity ?? 1) < 1
      ? []
      : sliceProduct(solids, product.shape, clip).map(({ fill }) => ({ fill, product, object })),
  );
  const positions = Float32Array.from(caps.flatMap(({ fill }) => fill.flatMap((point) => point.toArray())));
  const builder = createLayerBuilder(positions, { role: "set", isClipped: false });
  let next = 0;
  for (const { fill, product, object } of caps)
    builder.add(
      fill.map(() => next++),
      product.capColor ?? CAP_COLOR,
      object,
    );
  return builder.done();
}

const diagonalOf = ({ min, max }: Bounds) => Math.hypot(...max.map((high, axis) => high - min[axis]!));

/** Dots for what would be too small to see: marked products, or all of them, as with the signals along a railway. */
function dotsOf({ origin }: IfcSolids, shown: Shown[]): SceneLayer {
  const smallest = diagonalOf(boundsOf(shown.flatMap(({ shape }) => [...shape.min, ...shape.max]))) / 200;
  const tiny = shown.filter(({ shape }) => diagonalOf(shape) < smallest);
  const dotted = tiny.length === shown.length ? tiny : tiny.filter(({ showsThrough }) => showsThrough);
  const faces = Uint32Array.from(dotted.keys());
  return {
    role: "block",
    positions: Float32Array.from(dotted.flatMap(({ shape }) => shape.centroid.map((at, axis) => at - origin[axis]!))),
    primitives: { size: 1, cells: Uint32Array.from([...faces].flatMap((index) => [1, index])), faces },
    paint: { by: "primitive", colors: Uint8Array.from(dotted.flatMap(({ color }) => color ?? DOT_COLOR)) },
    isClipped: true,
    showsThrough: true,
  };
}

/** Solid things first, then what can be seen through, then what shows through walls. */
export function buildingLayers(solids: IfcSolids, shown: Shown[], clip?: Clip): SceneLayer[] {
  const byOpacity = new Map([[1, createLayerBuilder(solids.positions, {})]]);
  const through = createLayerBuilder(solids.positions, { opacity: THROUGH_OPACITY, showsThrough: true });
  for (const [object, { shape, color, opacity: given, showsThrough }] of shown.entries()) {
    for (const piece of piecesOf(solids, shape)) {
      const opacity = given ?? (!color && piece.color[3]! < 230 ? GLASS_OPACITY : 1);
      if (!byOpacity.has(opacity)) byOpacity.set(opacity, createLayerBuilder(solids.positions, { opacity }));
      byOpacity.get(opacity)!.add(piece.indices, color ?? piece.color, object);
      if (showsThrough) through.add(piece.indices, color ?? piece.color, object);
    }
  }
  const layers = [...[...byOpacity.values(), through].map((builder) => builder.done()), dotsOf(solids, shown)];
  return clip ? [capsOf(solids, shown, clip), ...layers] : layers;
}
