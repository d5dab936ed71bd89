import { checkCount, damaged, limits, unreadable } from "../mesh/limits";
import { type Mesh, type MeshSet, once } from "../mesh/mesh";
import type { NetcdfFile } from "../netcdf/netcdf-file";
import { openNetcdf } from "../netcdf/open-netcdf";
import { countOf, readLabels, readNames, required } from "./exodus-file";
import { exodusShape } from "./exodus-shape";
import { readFields } from "./read-fields";
import { type ExodusBlock, readGeometry } from "./read-geometry";

function readBlocks(file: NetcdfFile, dimensions: number): ExodusBlock[] {
  let total = 0;
  return readLabels(file, "eb", countOf(file, "num_el_blk", limits.blocks, "blocks")).map((label, index) => {
    const count = countOf(file, `num_el_in_blk${index + 1}`, limits.elements, "elements");
    const connectivity = file.variable(`connect${index + 1}`) ?? file.variable(`facconn${index + 1}`);
    const type = connectivity?.textAttribute("elem_type") ?? "NULL";
    const nodesPerElement = connectivity?.shape[1] ?? 0;
    total = checkCount(total + count, limits.elements, "elements");
    const shape = exodusShape(type, nodesPerElement, dimensions);
    return { ...label, type, first: total - count, count, nodesPerElement, shape };
  });
}

function readSets(file: NetcdfFile, kind: "node" | "side", memberCount: number): MeshSet[] {
  const prefix = kind === "node" ? "ns" : "ss";
  let total = 0;
  return readLabels(file, prefix, countOf(file, `num_${kind}_sets`, limits.blocks, "sets")).map((label, index) => {
    const name = `${kind === "node" ? "node" : "elem"}_${prefix}${index + 1}`;
    const count = file.variable(name)?.shape[0] ?? 0;
    total = checkCount(total + count, limits.nodes, `entries in ${kind} sets`);
    const members = once(() => {
      const indices = new Int32Array(count > 0 ? required(file, name, 1).read() : []).map((number) => number - 1);
      if (indices.some((at) => at < 0 || at >= memberCount))
        throw damaged(`${kind} set ${label.id} points outside the mesh`);
      return indices;
    });
    return { ...label, first: total - count, count, members };
  });
}

function readTimes(file: NetcdfFile): number[] {
  if (!file.variable("time_whole")) return [];
  const times = required(file, "time_whole", 1);
  checkCount(times.shape[0]!, limits.steps, "time steps");
  return Array.from(times.read(), (time) => (Number.isFinite(time) ? time : 0));
}

/** Ids fall back on positions when the map is absent or was never filled in. */
function readIds(file: NetcdfFile, name: string, count: number) {
  const ids = file.variable(name)?.read([], 0, count);
  return ids && ids[0]! > 0 ? ids : 1;
}

function readAttributes(file: NetcdfFile, blockNumber: number) {
  const count = countOf(file, `num_att_in_blk${blockNumber}`, limits.variables, "attributes");
  if (count === 0 || !file.variable(`attrib${blockNumber}`)) return undefined;
  const values = () => required(file, `attrib${blockNumber}`, 2).read();
  return { names: readNames(file, `attrib_name${blockNumber}`, count), values };
}

function listUnread(file: NetcdfFile, nodeSets: number, sideSets: number): string[] {
  const inAny = (prefix: string, count: number) =>
    Array.from({ length: count }).some((_, index) => file.variable(`${prefix}${index + 1}`));
  return [
    (inAny("dist_fact_ns", nodeSets) || inAny("dist_fact_ss", sideSets)) && "distribution factors",
    ["ed_blk", "fa_blk", "edge_sets", "face_sets", "elem_sets"].some((kind) => file.dimension(`num_${kind}`)) &&
      "edge, face and element sets or blocks",
  ].filter((kind) => kind !== false);
}

function describe(file: NetcdfFile): Mesh {
  const dimensions = file.dimension("num_dim");
  if (dimensions === undefined) {
    throw unreadable("This is a netCDF or HDF5 file, but not an Exodus mesh: it has no dimension named num_dim.");
  }
  if (dimensions < 1 || dimensions > 3) throw damaged(`it claims ${dimensions} spatial dimensions`);
  const nodeCount = countOf(file, "num_nodes", limits.nodes, "nodes");
  const blocks = readBlocks(file, dimensions);
  const elementCount = blocks.reduce((sum, block) => sum + block.count, 0);
  const nodeSets = readSets(file, "node", nodeCount);
  const sideSets = readSets(file, "side", elementCount).map((set, index) => ({
    ...set,
    sides: () => (set.count > 0 ? required(file, `side_ss${index + 1}`, 1).read([], 0, set.count) : new Int32Array()),
  }));
  const ids = {
    node: once(() => readIds(file, "node_num_map", nodeCount)),
    element: once(() => readIds(file, "elem_num_map", elementCount)),
  };
  const blockNumbers = new Map(blocks.map(({ id }, index) => [id, index + 1]));
  const processors = file.dimension("num_processors") ?? 1;
  return {
    format: "exodus",
    encoding: file.container,
    title: file.textAttribute("title")?.slice(0, 200) || undefined,
    nodeCount,
    elementCount,
    spatialDimensions: dimensions,
    dimension: blocks.reduce((highest, block) => Math.max(highest, block.shape.dimension), 0),
    blocks,
    sideSets,
    nodeSets,
    times: readTimes(file),
    fields: readFields(file, { blocks, sideSets, nodeSets }),
    geometry: once(() => readGeometry(file, blocks, nodeCount, dimensions)),
    ids: (of) => ids[of](),
    attributesOf: (blockId) => readAttributes(file, blockNumbers.get(blockId) ?? 0),
    pieceCount: processors > 1 ? processors : undefined,
    unread: listUnread(file, nodeSets.length, sideSets.length),
    close: file.close,
  };
}

/** Reads only the description of an Exodus II file, which stays open for its geometry and values. */
export async function readExodus(path: string): Promise<Mesh> {
  const file = await openNetcdf(path);
  try {
    return describe(file);
  } catch (error) {
    file.close();
    throw error;
  }
}
