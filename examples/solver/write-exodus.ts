import type { Field, Wall } from "./conduction.ts";
import { type Variable, writeNetcdf } from "./write-netcdf.ts";

const NAME_LENGTH = 33;

/** Places the wall's cross-section in plan: for each station along it, the point at a depth from the inner face. */
export type Sweep = ((depth: number) => [number, number])[];

/** Sweeps the cross-section anticlockwise into hexahedra, with `temperature` at every node and step. */
export function writeExodus(wall: Wall, sweep: Sweep, steps: { seconds: number; field: Field }[]): Buffer {
  const range = (length: number) => Array.from({ length }, (_, index) => index);
  const points = sweep.flatMap((place) =>
    range(wall.up + 1).flatMap((level) =>
      range(wall.across + 1).map((node) => {
        const [x, y] = place((node / wall.across) * wall.thickness);
        return { x, y, z: (level / wall.up) * wall.height };
      }),
    ),
  );

  const perLevel = wall.across + 1;
  const perStation = perLevel * (wall.up + 1);
  const connectivity = range(sweep.length - 1).flatMap((station) =>
    range(wall.up).flatMap((level) =>
      range(wall.across).flatMap((cell) => {
        const first = station * perStation + level * perLevel + cell + 1;
        const bottom = [first, first + 1, first + 1 + perStation, first + perStation];
        return [...bottom, ...bottom.map((node) => node + perLevel)];
      }),
    ),
  );

  const variable = (name: string, type: Variable["type"], dimensions: string[], records: number[][]): Variable => ({
    name,
    type,
    dimensions,
    records,
  });
  const names = (name: string, dimension: string, values: string[]) =>
    variable(
      name,
      "char",
      [dimension, "len_name"],
      [values.flatMap((value) => [...Buffer.from(value.padEnd(NAME_LENGTH, "\0"))])],
    );
  const axes = ["x", "y", "z"] as const;
  const times = steps.map(({ seconds }) => [seconds]);
  const temperatures = steps.map(({ field }) => sweep.flatMap(() => field.flat()));

  return writeNetcdf({
    dimensions: {
      len_name: NAME_LENGTH,
      time_step: 0,
      num_dim: 3,
      num_nodes: points.length,
      num_elem: connectivity.length / 8,
      num_el_blk: 1,
      num_el_in_blk1: connectivity.length / 8,
      num_nod_per_el1: 8,
      num_nod_var: 1,
    },
    attributes: {
      api_version: { float: 8.03 },
      version: { float: 8.03 },
      floating_point_word_size: { int: 8 },
      file_size: { int: 1 },
      title: "Transient conduction in a wall",
    },
    variables: [
      variable("time_whole", "double", ["time_step"], times),
      variable("eb_status", "int", ["num_el_blk"], [[1]]),
      { ...variable("eb_prop1", "int", ["num_el_blk"], [[1]]), attributes: { name: "ID" } },
      names("eb_names", "num_el_blk", ["wall"]),
      names("coor_names", "num_dim", [...axes]),
      ...axes.map((axis) => variable(`coord${axis}`, "double", ["num_nodes"], [points.map((point) => point[axis])])),
      {
        ...variable("connect1", "int", ["num_el_in_blk1", "num_nod_per_el1"], [connectivity]),
        attributes: { elem_type: "HEX8" },
      },
      names("name_nod_var", "num_nod_var", ["temperature"]),
      variable("vals_nod_var1", "double", ["time_step", "num_nodes"], temperatures),
    ],
  });
}
