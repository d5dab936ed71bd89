import { ShellMeasure } from "./shell-measure";

/** Corners nearer to each other than about this share of a unit are one. */
const WELD = 1e-5;
/** Keeps the key of an edge exact, and the search quick. */
const MAX_CORNERS = 600_000;

/** Triangles over welded corners, each once, however often and whichever way round the file repeats it. */
function weld(points: ArrayLike<number>, indices: ArrayLike<number>): number[][] {
  const firstAt = new Map<string, number>();
  const corners = Array.from(indices, (index) => {
    const key = [0, 1, 2].map((axis) => Math.round(points[3 * index + axis]! / WELD) + 0).join();
    return firstAt.get(key) ?? firstAt.set(key, index).get(key)!;
  });
  const triangles = new Map<string, number[]>();
  for (let at = 0; at < corners.length; at += 3) {
    const triangle = corners.slice(at, at + 3);
    if (new Set(triangle).size === 3) triangles.set(triangle.toSorted().join(), triangle);
  }
  return [...triangles.values()];
}

const edgesOf = ([a, b, c]: number[]) =>
  [
    [a!, b!],
    [b!, c!],
    [c!, a!],
  ] as const;
const keyOf = (from: number, to: number) => Math.min(from, to) * 2 ** 26 + Math.max(from, to);

/**
 * The volume of triangles whose faces do not all point outwards, as some exporters write them. Neighbours are turned
 * to agree. Null unless each connected shell is then closed.
 */
export function reorientedVolume(points: ArrayLike<number>, indices: ArrayLike<number>): number | null {
  if (indices.length > MAX_CORNERS) return null;
  const left = new Set(weld(points, indices));
  const sides = [...left].flatMap((triangle) =>
    edgesOf(triangle).map(([from, to]) => ({ key: keyOf(from, to), triangle })),
  );
  const byEdge = Map.groupBy(sides, ({ key }) => key);
  let total = 0;
  for (const seed of left) {
    const [shell, found] = [new ShellMeasure(), [seed]];
    left.delete(seed);
    for (const triangle of found) {
      shell.add(points, triangle[0]!, triangle[1]!, triangle[2]!);
      for (const [from, to] of edgesOf(triangle)) {
        const sharing = byEdge.get(keyOf(from, to))!;
        if (sharing.length !== 2) continue;
        for (const { triangle: next } of sharing) {
          if (!left.delete(next)) continue;
          if (edgesOf(next).some(([start, end]) => start === from && end === to)) next.reverse();
          found.push(next);
        }
      }
    }
    if (shell.volume === null) return null;
    total += shell.volume;
  }
  return total || null;
}
