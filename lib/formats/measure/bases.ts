type Point = number[];

/** The shape functions of one kind of element, over its natural coordinates. */
export type Basis = {
  dimension: number;
  /** The natural coordinates of its nodes. */
  nodes: Point[];
  centre: Point;
  /** For each node: its function's value at `at`, then the derivative along each of the three coordinates. */
  evaluate(at: Point): Float64Array;
  /** How far `at` lies outside the element, in natural coordinates; not above 0 inside. */
  outside(at: Point): number;
  /** Gauss points: the weight of each, and `evaluate` there. */
  quadrature: { weight: number; values: Float64Array }[];
};

/** The first `simplex` coordinates span a triangle or a tetrahedron. The others each run from 0 to 1. */
export type Domain = { dimension: number; simplex: number; corners: Point[] };

const domain = (simplex: number, corners: string): Domain => {
  const points = corners.split(" ").map((digits) => [...digits].map(Number));
  return { dimension: points[0]!.length, simplex, corners: points.map(([x = 0, y = 0, z = 0]) => [x, y, z]) };
};

export const domains = {
  line: domain(0, "0 1"),
  triangle: domain(2, "00 10 01"),
  quad: domain(0, "00 10 11 01"),
  tetrahedron: domain(3, "000 100 010 001"),
  wedge: domain(2, "000 100 010 001 101 011"),
  hexahedron: domain(0, "000 100 110 010 001 101 111 011"),
};

/** On the interval from 0 to 1: where, and with what weight. */
const gaussRules = {
  2: [-1, 1].map((side) => [0.5 + side / Math.sqrt(12), 0.5] as const),
  3: [-1, 0, 1].map((side) => [0.5 + side * Math.sqrt(0.15), side === 0 ? 4 / 9 : 5 / 18] as const),
};

/** A simplex takes the points of a box, pressed together towards one corner. */
function gaussPoints({ dimension, simplex }: Domain, order: 2 | 3) {
  let points = [{ at: [] as Point, weight: 1 }];
  for (let axis = 0; axis < dimension; axis++) {
    points = points.flatMap(({ at, weight }) => {
      const room = axis < simplex ? at.reduce((left, used) => left - used, 1) : 1;
      return gaussRules[order].map(([where, share]) => ({ at: [...at, where * room], weight: weight * share * room }));
    });
  }
  return points;
}

/** The powers of x, y and z in the usual polynomial for this many nodes: linear, serendipity or fully quadratic. */
function powersFor({ dimension, simplex }: Domain, nodeCount: number): Point[] {
  const all = Array.from({ length: 3 ** dimension }, (_, n) => [n % 3, Math.floor(n / 3) % 3, Math.floor(n / 9)]);
  const degrees = (powers: Point) => [powers.slice(0, simplex).reduce((a, b) => a + b, 0), ...powers.slice(simplex)];
  const squares = (powers: Point) => degrees(powers).filter((degree) => degree === 2).length;
  return all
    .filter((powers) => Math.max(...degrees(powers)) <= 2)
    .sort((left, right) => squares(left) - squares(right))
    .slice(0, nodeCount);
}

/** Gauss-Jordan elimination. */
function invert(matrix: number[][]): number[][] {
  const size = matrix.length;
  const rows = matrix.map((row, at) => [...row, ...row.map((_, column) => Number(column === at))]);
  for (let column = 0; column < size; column++) {
    const [pivot] = rows.splice(
      rows.indexOf(rows.slice(column).reduce((a, b) => (Math.abs(b[column]!) > Math.abs(a[column]!) ? b : a))),
      1,
    );
    const unit = pivot!.map((value) => value / pivot![column]!);
    for (const [at, row] of rows.entries()) rows[at] = row.map((value, index) => value - row[column]! * unit[index]!);
    rows.splice(column, 0, unit);
  }
  return rows.map((row) => row.slice(size));
}

const power = (base: number, exponent: number) => (exponent === 0 ? 1 : exponent === 1 ? base : base * base);
const slope = (base: number, exponent: number) => (exponent === 2 ? 2 * base : exponent);

/** The polynomials that are 1 at one of `nodes` and 0 at the others. */
export function createBasis(on: Domain, nodes = on.corners): Basis {
  const powers = powersFor(on, nodes.length);
  const coefficients = invert(
    nodes.map((node) => powers.map((term) => term.reduce((all, n, axis) => all * power(node[axis]!, n), 1))),
  );

  function evaluate([x = 0, y = 0, z = 0]: Point) {
    const values = new Float64Array(4 * nodes.length);
    for (let term = 0; term < powers.length; term++) {
      const [i, j, k] = [powers[term]![0]!, powers[term]![1]!, powers[term]![2]!];
      const [px, py, pz] = [power(x, i), power(y, j), power(z, k)];
      for (let node = 0; node < nodes.length; node++) {
        const factor = coefficients[term]![node]!;
        if (factor === 0) continue;
        values[4 * node]! += factor * px * py * pz;
        values[4 * node + 1]! += factor * slope(x, i) * py * pz;
        values[4 * node + 2]! += factor * px * slope(y, j) * pz;
        values[4 * node + 3]! += factor * px * py * slope(z, k);
      }
    }
    return values;
  }

  const centre = [0, 1, 2].map((axis) => on.corners.reduce((sum, at) => sum + at[axis]!, 0) / on.corners.length);
  const isLinear = nodes.length === on.corners.length;
  const points =
    isLinear && on.simplex === on.dimension
      ? [{ at: centre, weight: on.dimension === 2 ? 1 / 2 : 1 / 6 }]
      : gaussPoints(on, isLinear ? 2 : 3);
  return {
    dimension: on.dimension,
    nodes,
    centre,
    evaluate,
    outside(at) {
      const inSimplex = at.slice(0, on.simplex).reduce((a, b) => a + b, 0);
      return Math.max(inSimplex - 1, ...at.slice(0, on.dimension).map((value) => Math.max(-value, value - 1)));
    },
    quadrature: points.map(({ at, weight }) => ({ weight, values: evaluate(at) })),
  };
}
