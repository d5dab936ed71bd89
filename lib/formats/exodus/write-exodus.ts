// The example solver loads this file without a build, so it imports values only by their full file names.
import type { Field, Geometry, Mesh } from "../mesh/mesh";
import { type OutputVariable, writeNetcdf } from "../netcdf/write-netcdf.ts";

/** What an Exodus file holds. Within a block, every element has as many nodes as the first. */
export type ExodusResult = Pick<
  Mesh,
  "title" | "spatialDimensions" | "blocks" | "nodeSets" | "sideSets" | "times" | "fields" | "ids" | "attributesOf"
> & { geometry(): Pick<Geometry, "points" | "offsets" | "connectivity"> };

/** Without these, the Exodus library refuses a file. */
export const exodusAttributes = { version: 8.11, api_version: 8.11, floating_point_word_size: 8, file_size: 1 };

type Span = { id: number; name: string; first: number; count: number };

/** The bytes of an Exodus II file. It holds one variable at one step in memory at a time. */
export function writeExodus(result: ExodusResult): Generator<Buffer> {
  const { blocks, nodeSets, sideSets, times, fields, spatialDimensions = 3 } = result;
  const { points, offsets, connectivity } = result.geometry();
  const nodeCount = points.length / 3;
  const named = [...blocks, ...nodeSets, ...sideSets, ...fields];
  const longestName = named.reduce((most, { name }) => Math.max(most, Buffer.byteLength(name)), 32);
  const dimensions: Record<string, number> = { len_name: longestName + 1, len_string: 33, time_step: 0 };
  const variables: OutputVariable[] = [];

  /** Exodus leaves out a dimension of length 0, and every array along it. */
  function add(along: Record<string, number>, variable: Omit<OutputVariable, "dimensions">) {
    if (Object.entries(along).some(([name, length]) => length === 0 && name !== "time_step")) return;
    Object.assign(dimensions, along);
    variables.push({ ...variable, dimensions: Object.keys(along) } as OutputVariable);
  }
  type Along = Record<string, number>;
  const addInts = (name: string, along: Along, values: () => ArrayLike<number>, attributes?: Record<string, string>) =>
    add(along, { name, type: "int", values, attributes });
  const addNames = (name: string, along: Along, names: string[]) =>
    add({ ...along, len_name: longestName + 1 }, { name, type: "char", values: () => names });
  const addSteps = (name: string, along: Along, values: (step: number) => ArrayLike<number>) =>
    add({ time_step: 0, ...along }, { name, type: "double", values });
  const fromOne = (indices: Int32Array) => indices.map((index) => index + 1);

  function addVariableNames(key: string, location: Field["location"]) {
    const own = fields.filter((field) => field.location === location);
    addNames(
      `name_${key}_var`,
      { [`num_${key}_var`]: own.length },
      own.map(({ name }) => name),
    );
    return own;
  }

  /** Blocks or sets, with their variables. One that has no value in a span at the first or last step is not stored for it. */
  function addSpans(spans: Span[], [prefix, key, all, each]: string[], location: Field["location"]) {
    const along = { [all!]: spans.length };
    addInts(`${prefix}_status`, along, () => spans.map(({ count }) => Math.sign(count)));
    addInts(`${prefix}_prop1`, along, () => spans.map(({ id }) => id), { name: "ID" });
    addNames(
      `${prefix}_names`,
      along,
      spans.map(({ name }) => name),
    );
    const own = addVariableNames(key!, location);
    const truths = spans.flatMap(({ first, count }, span) =>
      own.map(({ read }, field) => {
        const hasValues = (step: number) => read(step, first, count).some((value) => !Number.isNaN(value));
        if (times.length === 0 || !(hasValues(0) || hasValues(times.length - 1))) return 0;
        addSteps(`vals_${key}_var${field + 1}${prefix}${span + 1}`, { [`${each}${span + 1}`]: count }, (step) =>
          read(step, first, count),
        );
        return 1;
      }),
    );
    addInts(`${key}_var_tab`, { ...along, [`num_${key}_var`]: own.length }, () => truths);
  }

  addSteps("time_whole", {}, (step) => [times[step]!]);
  const axes = [..."xyz"].slice(0, spatialDimensions);
  addNames("coor_names", { num_dim: spatialDimensions }, axes);
  for (const [axis, name] of axes.entries()) {
    const values = () => new Float64Array(nodeCount).map((_, node) => points[3 * node + axis]!);
    add({ num_nodes: nodeCount }, { name: `coord${name}`, type: "double", values });
  }
  for (const [of, name, along] of [
    ["node", "node_num_map", { num_nodes: nodeCount }],
    ["element", "elem_num_map", { num_elem: offsets.length - 1 }],
  ] as const) {
    const ids = result.ids(of);
    addInts(name, along, () =>
      typeof ids === "number" ? new Int32Array(Object.values(along)[0]!).map((_, at) => ids + at) : ids,
    );
  }

  for (const [index, { id, type, first, count }] of blocks.entries()) {
    const nodes = connectivity.subarray(offsets[first], offsets[first + count]);
    const along = { [`num_el_in_blk${index + 1}`]: count, [`num_nod_per_el${index + 1}`]: nodes.length / count };
    addInts(`connect${index + 1}`, along, () => fromOne(nodes), { elem_type: type });
    const { names = [], values } = (count > 0 && result.attributesOf?.(id)) || {};
    if (!values) continue;
    const columns = { [`num_att_in_blk${index + 1}`]: names.length };
    add({ [`num_el_in_blk${index + 1}`]: count, ...columns }, { name: `attrib${index + 1}`, type: "double", values });
    addNames(`attrib_name${index + 1}`, columns, names);
  }
  for (const [index, { count, members }] of nodeSets.entries()) {
    addInts(`node_ns${index + 1}`, { [`num_nod_ns${index + 1}`]: count }, () => fromOne(members()));
  }
  for (const [index, { count, members, sides }] of sideSets.entries()) {
    addInts(`elem_ss${index + 1}`, { [`num_side_ss${index + 1}`]: count }, () => fromOne(members()));
    addInts(`side_ss${index + 1}`, { [`num_side_ss${index + 1}`]: count }, sides);
  }
  addSpans(blocks, ["eb", "elem", "num_el_blk", "num_el_in_blk"], "element");
  addSpans(nodeSets, ["ns", "nset", "num_node_sets", "num_nod_ns"], "nodeSet");
  addSpans(sideSets, ["ss", "sset", "num_side_sets", "num_side_ss"], "sideSet");
  for (const [index, { read }] of addVariableNames("nod", "nodal").entries()) {
    addSteps(`vals_nod_var${index + 1}`, { num_nodes: nodeCount }, (step) => read(step, 0, nodeCount));
  }
  const globals = addVariableNames("glo", "global");
  addSteps("vals_glo_var", { num_glo_var: globals.length }, (step) => globals.map(({ read }) => read(step, 0, 1)[0]!));

  const attributes = { ...exodusAttributes, title: result.title ?? "", maximum_name_length: longestName };
  return writeNetcdf({ dimensions, attributes, variables, records: times.length });
}
