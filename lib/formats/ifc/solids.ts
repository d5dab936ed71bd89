import { readFile } from "node:fs/promises";
import type { Bounds, Vector } from "@/lib/contract/mesh";
import { decodePacket } from "../mesh/packet";

/** What a product's shape measures, in metres and the file's own axes. */
export type ProductShape = Bounds & {
  id: number;
  /** Of its whole surface. */
  area: number;
  /** Null unless every piece is closed. */
  volume: number | null;
  /** Of its surface. It moves when an opening does, even if nothing else changes. */
  centroid: Vector;
  /** Its pieces are the `pieceCount` from this one on. */
  firstPiece: number;
  pieceCount: number;
};

/** A model's shapes as triangles. A piece is one solid of one colour. */
export type IfcSolids = {
  shapes: ProductShape[];
  /** Positions are measured from here, so that 32-bit floats lose nothing far from the file's origin. */
  origin: Vector;
  positions: Float32Array;
  indices: Uint32Array;
  /** Piece `i` has `indices[pieceStarts[i]]` up to `indices[pieceStarts[i + 1]]`. */
  pieceStarts: Uint32Array;
  /** RGBA for each piece. */
  pieceColors: Uint8Array;
  /** False when the model had too many triangles to keep. Its shapes are measured all the same. */
  isDrawable: boolean;
  /** Something is placed or swept by its distance along a curve. */
  followsAlignment: boolean;
};

export const MAX_DRAWN_TRIANGLES = 12_000_000;

export const SHAPE_NOTE =
  "Volumes and areas from shapes are measured on triangles: flat faces are exact, curved ones within about 0.5%.";

export const ALIGNMENT_NOTE =
  "Whatever is placed or swept along an alignment follows a sampled curve, so its position may be off by about 10 cm.";

export async function readSolids(path: string): Promise<IfcSolids & { shapeOf: Map<number, ProductShape> }> {
  const file = await readFile(path);
  const solids = decodePacket<IfcSolids>(file.buffer, file.byteOffset);
  return { ...solids, shapeOf: new Map(solids.shapes.map((shape) => [shape.id, shape])) };
}

export function piecesOf({ indices, pieceStarts, pieceColors }: IfcSolids, { firstPiece, pieceCount }: ProductShape) {
  return Array.from({ length: pieceCount }, (_, at) => ({
    indices: indices.subarray(pieceStarts[firstPiece + at], pieceStarts[firstPiece + at + 1]),
    color: pieceColors.subarray(4 * (firstPiece + at), 4 * (firstPiece + at + 1)),
  }));
}

/** A model's index and its solids, as the tasks take them. */
export type IfcFiles = { indexPath: string; solidsPath: string };
