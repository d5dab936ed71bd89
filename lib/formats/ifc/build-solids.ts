import { writeFile } from "node:fs/promises";
import { type FlatMesh, GEOM_TRIANGLES, type IfcAPI, type PlacedGeometry } from "web-ifc";
import type { Vector } from "@/lib/contract/mesh";
import { reorientedVolume } from "../measure/reoriented-volume";
import { ShellMeasure } from "../measure/shell-measure";
import { NumberList } from "../mesh/numbers";
import { encodePacket } from "../mesh/packet";
import type { TaskContext } from "../tasks";
import { drawnTypesOf, openForShapes, unbuildable } from "./open-for-shapes";
import { type IfcSolids, MAX_DRAWN_TRIANGLES, type ProductShape } from "./solids";

/** With web-ifc's own 12, a round column would lack 5% of its volume. */
const CIRCLE_SEGMENTS = 48;
/** How IFC4X3, and IFC4X1 before it, give a place along an alignment. */
const DISTANCES = ["IFCPOINTBYDISTANCEEXPRESSION", "IFCDISTANCEEXPRESSION"];

/** A piece's points in the file's own axes. web-ifc gives them with y up, each followed by its normal. */
function readPiece(api: IfcAPI, model: number, { geometryExpressID, flatTransformation: matrix }: PlacedGeometry) {
  const geometry = api.GetGeometry(model, geometryExpressID);
  const local = api.GetVertexArray(geometry.GetVertexData(), geometry.GetVertexDataSize());
  const indices = api.GetIndexArray(geometry.GetIndexData(), geometry.GetIndexDataSize());
  geometry.delete();
  const points = new Float64Array(local.length / 2);
  for (let at = 0; at < points.length; at += 3) {
    const along = (row: number) =>
      matrix[row]! * local[2 * at]! +
      matrix[row + 4]! * local[2 * at + 1]! +
      matrix[row + 8]! * local[2 * at + 2]! +
      matrix[row + 12]!;
    points[at] = along(0);
    points[at + 1] = -along(2);
    points[at + 2] = along(1);
  }
  return { points, indices };
}

/** To a micrometre, which hides the round-off of 32-bit floats, so that equal shapes compare equal in SQL. */
const rounded = (metres: number) => Math.round(metres * 1e6) / 1e6 + 0;
const significant = (value: number) => Number(value.toPrecision(7));

function measure(pieces: ReturnType<typeof readPiece>[]) {
  const [min, max] = [Array(3).fill(Infinity), Array(3).fill(-Infinity)];
  const together = new ShellMeasure();
  const volumes = pieces.map(({ points, indices }) => {
    const own = pieces.length > 1 ? new ShellMeasure() : undefined;
    for (let at = 0; at < indices.length; at += 3) {
      together.add(points, indices[at]!, indices[at + 1]!, indices[at + 2]!);
      own?.add(points, indices[at]!, indices[at + 1]!, indices[at + 2]!);
    }
    for (const index of indices) {
      for (let axis = 0; axis < 3; axis++) {
        min[axis] = Math.min(min[axis], points[3 * index + axis]!);
        max[axis] = Math.max(max[axis], points[3 * index + axis]!);
      }
    }
    return (own ?? together).volume ?? reorientedVolume(points, indices);
  });
  // A solid whose faces have several colours comes in pieces that are closed only together.
  const volume = volumes.includes(null) ? together.volume : volumes.reduce<number>((sum, part) => sum + part!, 0);
  return {
    min: min.map(rounded) as Vector,
    max: max.map(rounded) as Vector,
    area: significant(together.area),
    volume: volume && significant(volume),
    centroid: together.centroid.map(rounded) as Vector,
  };
}

function createCollector(api: IfcAPI, model: number) {
  const shapes: ProductShape[] = [];
  const [positions, pieceColors] = [new NumberList(Float32Array), new NumberList(Uint8Array)];
  const [indices, pieceStarts] = [new NumberList(Uint32Array), new NumberList(Uint32Array)];
  let triangles = 0;
  pieceStarts.push(0);

  function add({ expressID, geometries }: FlatMesh) {
    const pieces = Array.from({ length: geometries.size() }, (_, at) => geometries.get(at))
      .filter(({ geomType }) => geomType === GEOM_TRIANGLES)
      .map((placed) => ({ ...readPiece(api, model, placed), color: placed.color }))
      .filter(({ points, indices }) => indices.length > 0 && points.every(Number.isFinite));
    if (pieces.length === 0) return;
    shapes.push({ id: expressID, ...measure(pieces), firstPiece: pieceStarts.length - 1, pieceCount: pieces.length });
    const origin = shapes[0]!.min;
    for (const piece of pieces) {
      triangles += piece.indices.length / 3;
      if (triangles > MAX_DRAWN_TRIANGLES) return;
      for (const index of piece.indices) indices.push(positions.length / 3 + index);
      positions.pushAll(piece.points.map((value, at) => value - origin[at % 3]!));
      pieceStarts.push(indices.length);
      pieceColors.pushAll(
        [piece.color.x, piece.color.y, piece.color.z, piece.color.w].map((part) => Math.round(255 * part)),
      );
    }
  }

  function done(): Omit<IfcSolids, "followsAlignment"> {
    const isDrawable = triangles <= MAX_DRAWN_TRIANGLES;
    if (!isDrawable) for (const list of [positions, indices]) list.length = 0;
    return {
      shapes,
      origin: shapes[0]?.min ?? [0, 0, 0],
      positions: positions.toArray(),
      indices: indices.toArray(),
      pieceStarts: pieceStarts.toArray(),
      pieceColors: pieceColors.toArray(),
      isDrawable,
    };
  }
  return { add, done };
}

/** Builds and measures every product's shape, and writes them as a packet. Openings are cut out of their walls. */
export async function buildIfcSolids({ path, outputPath }: { path: string; outputPath: string }, context: TaskContext) {
  const { ifc, api, model } = await openForShapes(path, { CIRCLE_SEGMENTS });
  const ids = drawnTypesOf(ifc).flatMap((type) => ifc.step.idsByType.get(type) ?? []);
  let solids: IfcSolids;
  try {
    const { add, done } = createCollector(api, model);
    api.StreamMeshes(model, ids, (mesh, index, total) => {
      add(mesh);
      if (index % 200 === 0) context.reportProgress(index / total);
    });
    api.CloseModel(model);
    solids = { ...done(), followsAlignment: DISTANCES.some((type) => ifc.step.idsByType.has(type)) };
  } catch (cause) {
    throw unbuildable(cause);
  }
  await writeFile(outputPath, encodePacket(solids));
  return { shapes: solids.shapes.length };
}
