/** A fluid at a wall's face: its temperature in °C and its film coefficient in W/m²K. */
type Fluid = { temperature: number; film: number };

/** A wall, flat or cylindrical, with insulated top and bottom edges. SI units. */
export type Wall = {
  /** Infinity for a flat wall. */
  innerRadius: number;
  thickness: number;
  height: number;
  conductivity: number;
  /** Density times specific heat. */
  heatCapacity: number;
  initialTemperature: number;
  inside(z: number): Fluid;
  outside: Fluid;
  /** The number of cells through the thickness and up the height. */
  across: number;
  up: number;
};

/** Rows of nodes from the bottom up; each runs from the inner face to the outer. */
export type Field = number[][];

export function initialField(wall: Wall): Field {
  return Array.from({ length: wall.up + 1 }, () => Array<number>(wall.across + 1).fill(wall.initialTemperature));
}

/** One implicit step of the finite-volume equations, split by direction: through the wall, then up it. */
export function advance(wall: Wall, field: Field, seconds: number): Field {
  const dx = wall.thickness / wall.across;
  const dz = wall.height / wall.up;
  const area = (depth: number) => 1 + depth / wall.innerRadius;
  const capacity = wall.heatCapacity / seconds;

  function storageAcross(node: number) {
    const from = Math.max(0, (node - 0.5) * dx);
    const to = Math.min(wall.thickness, (node + 0.5) * dx);
    return capacity * (to - from) * area((from + to) / 2);
  }

  const rows = field.map((row, level) =>
    solveLine(row, {
      storage: storageAcross,
      conductance: (node) => (wall.conductivity * area((node + 0.5) * dx)) / dx,
      start: wall.inside(level * dz),
      end: { ...wall.outside, film: wall.outside.film * area(wall.thickness) },
    }),
  );
  const insulated = { temperature: 0, film: 0 };
  const columns = transpose(rows).map((column) =>
    solveLine(column, {
      storage: (node) => capacity * dz * (node === 0 || node === wall.up ? 0.5 : 1),
      conductance: () => wall.conductivity / dz,
      start: insulated,
      end: insulated,
    }),
  );
  return transpose(columns);
}

type Line = {
  storage(node: number): number;
  /** Between a node and the next. */
  conductance(node: number): number;
  start: Fluid;
  end: Fluid;
};

/** The tridiagonal (Thomas) algorithm: going forward, each node is expressed as `share * next + rest`. */
function solveLine(temperatures: number[], line: Line): number[] {
  let previous = { share: 0, rest: line.start.temperature };
  const relations = temperatures.map((temperature, node) => {
    const behind = node === 0 ? line.start.film : line.conductance(node - 1);
    const ahead = node === temperatures.length - 1 ? line.end.film : line.conductance(node);
    const storage = line.storage(node);
    const pivot = storage + ahead + behind * (1 - previous.share);
    previous = { share: ahead / pivot, rest: (storage * temperature + behind * previous.rest) / pivot };
    return previous;
  });
  let next = line.end.temperature;
  const solved = relations.reverse().map(({ share, rest }) => {
    next = share * next + rest;
    return next;
  });
  return solved.reverse();
}

const transpose = (rows: Field): Field => (rows[0] ?? []).map((_, index) => rows.map((row) => row[index] ?? 0));
