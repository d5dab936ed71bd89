/** How far a shell may be from closed, as a share of its area and of its volume. */
const LEAK = 2e-3;

/**
 * Adds up the area of triangles and the volume that they enclose.
 *
 * Exporters leave corners in the middle of edges, so matching edges would call many closed shells open. Instead this
 * uses what holds for every closed surface: its normals add up to nothing, and x·nx, y·ny and z·nz each add up to its
 * volume while the mixed products add up to nothing.
 */
export class ShellMeasure {
  area = 0;
  private origin?: number[];
  private readonly normal = [0, 0, 0];
  private readonly weighted = [0, 0, 0];
  private readonly moments = new Float64Array(9);

  /** `a`, `b` and `c` number points in `points`. */
  add(points: ArrayLike<number>, a: number, b: number, c: number) {
    const [ax, ay, az] = [points[3 * a]!, points[3 * a + 1]!, points[3 * a + 2]!];
    const [ux, uy, uz] = [points[3 * b]! - ax, points[3 * b + 1]! - ay, points[3 * b + 2]! - az];
    const [vx, vy, vz] = [points[3 * c]! - ax, points[3 * c + 1]! - ay, points[3 * c + 2]! - az];
    const normal = [(uy * vz - uz * vy) / 2, (uz * vx - ux * vz) / 2, (ux * vy - uy * vx) / 2] as const;
    // Measured from a corner of its own, a small shell far from the origin loses no digits.
    this.origin ??= [ax, ay, az];
    const centre = [ax + (ux + vx) / 3, ay + (uy + vy) / 3, az + (uz + vz) / 3];
    const area = Math.sqrt(normal[0] ** 2 + normal[1] ** 2 + normal[2] ** 2);
    this.area += area;
    for (let i = 0; i < 3; i++) {
      this.weighted[i]! += area * (centre[i]! - this.origin[i]!);
      this.normal[i]! += normal[i]!;
      for (let j = 0; j < 3; j++) this.moments[3 * i + j]! += (centre[i]! - this.origin[i]!) * normal[j]!;
    }
  }

  /** Of the surface. */
  get centroid(): number[] {
    return this.weighted.map((sum, axis) => (this.origin?.[axis] ?? 0) + sum / (this.area || 1));
  }

  /** Null unless the triangles are closed. */
  get volume(): number | null {
    const { moments, area } = this;
    const volume = (moments[0]! + moments[4]! + moments[8]!) / 3;
    const isClosed =
      Math.abs(volume) > 1e-9 * area ** 1.5 &&
      Math.hypot(...this.normal) <= LEAK * area &&
      moments.every((moment, at) => Math.abs(moment - (at % 4 === 0 ? volume : 0)) <= 10 * LEAK * Math.abs(volume));
    return isClosed ? Math.abs(volume) : null;
  }
}
