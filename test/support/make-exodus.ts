import { closeSync, openSync, writeSync } from "node:fs";
import { exodusAttributes } from "../../lib/formats/exodus/write-exodus.ts";
import { writeNetcdf as netcdfChunks } from "../../lib/formats/netcdf/write-netcdf.ts";

/**
 * Writes a CDF-2 file. A variable is `[type, dimension names, values, attributes]`; along `time_step`, its values are
 * a function of the step.
 */
export function writeNetcdf(path, dimensions, variables, steps = 0) {
  const described = Object.entries(variables).map(([name, [type, along, values, attributes]]) => ({
    name,
    type: type === "text" ? "char" : type,
    dimensions: along.split(" "),
    values: typeof values === "function" ? values : () => values,
    attributes,
  }));
  const attributes = { title: "made", ...exodusAttributes };
  const file = openSync(path, "w");
  for (const chunk of netcdfChunks({ dimensions, attributes, variables: described, records: steps }))
    writeSync(file, chunk);
  closeSync(file);
  return path;
}

/**
 * Writes an Exodus unit cube of `cells` cubed hexahedra at `offset` from the origin, with its face x = 0 as a side set
 * and its first node as a node set. Step n is at time n / 10. Nodal variables are functions of (x, y, z, step) within
 * the cube, element variables of (index, step), and globals of the step.
 */
export function writeExodusCube(
  path,
  { cells = 2, steps = 3, offset = 0, nodal = {}, element = {}, global = {} } = {},
) {
  const side = cells + 1;
  const atNodes = (value) =>
    new Float64Array(side ** 3).map((_, node) =>
      value((node % side) / cells, (Math.floor(node / side) % side) / cells, Math.floor(node / side ** 2) / cells),
    );
  const corners = [0, side ** 2].flatMap((layer) => [0, 1, side + 1, side].map((corner) => corner + layer + 1));
  const connectivity = new Int32Array(8 * cells ** 3).map((_, at) => {
    const cell = at >> 3;
    return (
      (cell % cells) +
      side * (Math.floor(cell / cells) % cells) +
      side ** 2 * Math.floor(cell / cells ** 2) +
      corners[at & 7]
    );
  });
  const dimensions = {
    len_name: 33,
    time_step: 0,
    num_dim: 3,
    num_nodes: side ** 3,
    num_elem: cells ** 3,
    num_el_blk: 1,
  };
  Object.assign(dimensions, {
    num_el_in_blk1: cells ** 3,
    num_nod_per_el1: 8,
    num_side_sets: 1,
    num_side_ss1: cells ** 2,
  });
  Object.assign(dimensions, { num_node_sets: 1, num_nod_ns1: 1 });
  const variables = {
    time_whole: ["double", "time_step", (step) => [step / 10]],
    connect1: ["int", "num_el_in_blk1 num_nod_per_el1", connectivity, { elem_type: "HEX8" }],
    elem_ss1: ["int", "num_side_ss1", Array.from({ length: cells ** 2 }, (_, at) => at * cells + 1)],
    side_ss1: ["int", "num_side_ss1", Array(cells ** 2).fill(4)],
    node_ns1: ["int", "num_nod_ns1", [1]],
  };
  for (const [axis, name] of [..."xyz"].entries()) {
    variables[`coord${name}`] = ["double", "num_nodes", atNodes((...point) => point[axis] + offset)];
  }
  for (const [prefix, along, name] of [
    ["eb", "num_el_blk", "cube"],
    ["ss", "num_side_sets", "left"],
    ["ns", "num_node_sets", "corner"],
  ]) {
    variables[`${prefix}_status`] = ["int", along, [1]];
    variables[`${prefix}_prop1`] = ["int", along, [1], { name: "ID" }];
    variables[`${prefix}_names`] = ["text", `${along} len_name`, [name]];
  }
  for (const [key, functions] of Object.entries({ nod: nodal, elem: element, glo: global })) {
    if (Object.keys(functions).length === 0) continue;
    dimensions[`num_${key}_var`] = Object.keys(functions).length;
    variables[`name_${key}_var`] = ["text", `num_${key}_var len_name`, Object.keys(functions)];
  }
  for (const [at, value] of Object.values(nodal).entries()) {
    variables[`vals_nod_var${at + 1}`] = [
      "double",
      "time_step num_nodes",
      (step) => atNodes((x, y, z) => value(x, y, z, step)),
    ];
  }
  for (const [at, value] of Object.values(element).entries()) {
    const values = (step) => Array.from({ length: cells ** 3 }, (_, index) => value(index, step));
    variables[`vals_elem_var${at + 1}eb1`] = ["double", "time_step num_el_in_blk1", values];
  }
  if (dimensions.num_glo_var) {
    variables.vals_glo_var = [
      "double",
      "time_step num_glo_var",
      (step) => Object.values(global).map((value) => value(step)),
    ];
  }
  return writeNetcdf(path, dimensions, variables, steps);
}

/** Stretches along x, heats up, and has its highest von Mises stress, 30√3, in its sixth element at step 1. */
export const stretchedCube = {
  nodal: {
    temperature: (x, y, z, step) => 300 + step * (100 * x + 10 * y + z),
    disp_x: (x, _y, _z, step) => 0.25 * step * x,
    disp_y: () => 0,
    disp_z: () => 0,
  },
  element: {
    stress_xx: (index, step) => index * step,
    stress_yy: (index, step) => index * step,
    stress_zz: (index, step) => index * step,
    stress_xy: (index, step) => (index === 5 && step === 1 ? 30 : index),
    stress_yz: () => 0,
    stress_zx: () => 0,
  },
  global: { energy: (step) => step * step },
};
