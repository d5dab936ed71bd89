import { type Matrix4, type Plane, Vector3 } from "three";

export type Solid = { positions: ArrayLike<number>; indices: ArrayLike<number>; transform: Matrix4 };
type Segment = [Vector3, Vector3];

/** Filling takes time by the square of this. */
const MAX_FILLED_SEGMENTS = 2000;

/**
 * Where a plane passes through a solid: `outline` holds pairs of points, and `fill` triples. Fragments can do this
 * too, but it fills holes, which closes every stairwell and pipe.
 */
export function sliceSolid({ positions, indices, transform }: Solid, plane: Plane) {
  const segments: Segment[] = [];
  const cornerAt = (at: number) => new Vector3().fromArray(positions, (indices[at] ?? 0) * 3).applyMatrix4(transform);
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = [cornerAt(at), cornerAt(at + 1), cornerAt(at + 2)];
    const [start, end] = [...crossing(a, b, plane), ...crossing(b, c, plane), ...crossing(c, a, plane)];
    if (start && end) segments.push([start, end]);
  }
  return { outline: segments.flat(), fill: segments.length > MAX_FILLED_SEGMENTS ? [] : fillEvenOdd(segments, plane) };
}

function crossing(a: Vector3, b: Vector3, plane: Plane): Vector3[] {
  const [fromA, fromB] = [plane.distanceToPoint(a), plane.distanceToPoint(b)];
  return fromA < 0 === fromB < 0 ? [] : [a.clone().lerp(b, fromA / (fromA - fromB))];
}

/** Cuts the plane into bands at every corner. Across a band, the segments lead into and out of the solid by turns. */
function fillEvenOdd(segments: Segment[], { normal }: Plane): Vector3[] {
  const across = new Vector3(Math.abs(normal.x) < 0.9 ? 1 : 0, Math.abs(normal.x) < 0.9 ? 0 : 1, 0).cross(normal);
  const along = across.normalize().clone().cross(normal);
  const levelOf = (point: Vector3) => Math.round(point.dot(along) * 1e5);
  const spans = segments.map(([a, b]) => ({ a, b, from: levelOf(a), to: levelOf(b) }));
  const levels = [...new Set(spans.flatMap(({ from, to }) => [from, to]))].sort((a, b) => a - b);

  return levels.slice(1).flatMap((high, band) => {
    const low = levels[band] ?? high;
    const sides = spans
      .filter(({ from, to }) => Math.min(from, to) <= low && Math.max(from, to) >= high)
      .map(({ a, b, from, to }) => {
        const at = (level: number) => a.clone().lerp(b, (level - from) / (to - from));
        return { low: at(low), high: at(high), order: at((low + high) / 2).dot(across) };
      })
      .sort((a, b) => a.order - b.order);
    // An odd number means an open surface, which has no inside.
    if (sides.length % 2 === 1) return [];
    return sides.flatMap((left, index) => {
      const right = sides[index + 1];
      return right && index % 2 === 0 ? [left.low, right.low, right.high, left.low, right.high, left.high] : [];
    });
  });
}

/** Where an outline turns or ends. It also has a point wherever the plane crosses the diagonal of a flat face. */
export function cornersOf(outline: Vector3[]): Vector3[] {
  const ends = outline
    .map((point, at) => ({ point, away: outline[at ^ 1]!.clone().sub(point) }))
    .filter(({ away }) => away.length() > 1e-6);
  const joints = Map.groupBy(ends, ({ point }) => point.clone().multiplyScalar(1e5).round().toArray().join());
  const isStraight = ([one, other, third]: typeof ends) =>
    other && !third && one!.away.angleTo(other.away) > Math.PI - 0.005;
  return [...joints.values()].filter((joint) => !isStraight(joint)).map(([end]) => end!.point);
}
