import { writeExodus as writeResult } from "../../lib/formats/exodus/write-exodus.ts";
import type { Field, Wall } from "./conduction.ts";

/** Places the wall's cross-section in plan: for each station along it, the point at a depth from the inner face. */
export type Sweep = ((depth: number) => [number, number])[];

/** Sweeps the cross-section anticlockwise into hexahedra, with `temperature` at every node and step. */
export function writeExodus(wall: Wall, sweep: Sweep, steps: { seconds: number; field: Field }[]): Buffer {
  const range = (length: number) => Array.from({ length }, (_, index) => index);
  const points = sweep.flatMap((place) =>
    range(wall.up + 1).flatMap((level) =>
      range(wall.across + 1).map((node) => {
        const [x, y] = place((node / wall.across) * wall.thickness);
        return [x, y, (level / wall.up) * wall.height];
      }),
    ),
  );

  const perLevel = wall.across + 1;
  const perStation = perLevel * (wall.up + 1);
  const connectivity = range(sweep.length - 1).flatMap((station) =>
    range(wall.up).flatMap((level) =>
      range(wall.across).flatMap((cell) => {
        const first = station * perStation + level * perLevel + cell;
        const bottom = [first, first + 1, first + 1 + perStation, first + perStation];
        return [...bottom, ...bottom.map((node) => node + perLevel)];
      }),
    ),
  );

  const elementCount = connectivity.length / 8;
  const read = (step: number) => Float64Array.from(sweep.flatMap(() => steps[step]?.field.flat() ?? []));
  const chunks = writeResult({
    title: "Transient conduction in a wall",
    geometry: () => ({
      points: Float64Array.from(points.flat()),
      offsets: Uint32Array.from(range(elementCount + 1), (element) => 8 * element),
      connectivity: Int32Array.from(connectivity),
    }),
    ids: () => 1,
    blocks: [{ id: 1, name: "wall", type: "HEX8", first: 0, count: elementCount }],
    nodeSets: [],
    sideSets: [],
    times: steps.map(({ seconds }) => seconds),
    fields: [{ name: "temperature", location: "nodal", read }],
  });
  return Buffer.concat([...chunks]);
}
