import { averageOverElements } from "../measure/integrate";
import { distinctNames } from "../sql/sql-text";
import { type TypedColumn, writeParquet } from "../sql/write-parquet";
import { centreOf } from "./geometry";
import { checkCount, limits } from "./limits";
import type { Block, Mesh } from "./mesh";
import { checkStep, type Model, openModel, readAll, readHistory, stepCount } from "./model";
import type { MeshFile } from "./open-mesh";
import { shapeOf } from "./shapes";

type Column = Omit<TypedColumn, "values"> & { read(): TypedColumn["values"] };

const double = (name: string, read: Column["read"]): Column => ({ name, type: "DOUBLE", read });
const integer = (name: string, read: Column["read"]): Column => ({ name, type: "BIGINT", read });

function idsOf(mesh: Mesh, of: "node" | "element") {
  const ids = mesh.ids(of);
  const count = of === "node" ? mesh.nodeCount : mesh.elementCount;
  return typeof ids === "number" ? new Float64Array(count).map((_, at) => ids + at) : ids;
}

/** The default table comes first. Nothing is read until a column is. */
function tablesOf(model: Model, step: number) {
  const variablesAt = (location: string) => model.variables.all.filter((variable) => variable.location === location);
  const stored = (location: string) =>
    variablesAt(location).map((variable) => double(variable.name, () => readAll(model, variable, step)));
  const position = (count: number, along: (index: number, axis: number) => number) =>
    [..."xyz"].map((name, axis) => double(name, () => new Float64Array(count).map((_, at) => along(at, axis))));
  const byBlock = <Value>(pick: (block: Block) => Value) => {
    const values = new Array<Value>(model.elementCount);
    for (const block of model.blocks) values.fill(pick(block), block.first, block.first + block.count);
    return values;
  };
  const averaged = variablesAt("nodal").map((variable) =>
    double(variable.name, () =>
      averageOverElements(model.geometry(), model.integrals(), readAll(model, variable, step)),
    ),
  );
  const steps = () => Array.from({ length: stepCount(model) }, (_, at) => at);

  const nodes = [
    integer("id", () => idsOf(model, "node")),
    ...position(model.nodeCount, (node, axis) => model.geometry().points[3 * node + axis]!),
    ...stored("nodal"),
  ];
  const elements: Column[] = [
    integer("id", () => idsOf(model, "element")),
    integer("block_id", () => byBlock(({ id }) => id)),
    { name: "block_name", type: "VARCHAR", read: () => byBlock(({ name }) => name || null) },
    ...position(model.elementCount, (element, axis) => centreOf(model.geometry(), element)[axis]!),
    double("size", () => model.integrals().sizes),
    ...stored("element"),
    ...averaged,
  ];
  const globals = [
    integer("step", steps),
    double("time", () => steps().map((at) => model.times[at])),
    ...variablesAt("global").map((variable) => double(variable.name, () => readHistory(model, variable, 0))),
  ];
  return [
    { name: "nodes", rows: model.nodeCount, columns: nodes },
    { name: "elements", rows: model.elementCount, columns: elements },
    { name: "globals", rows: stepCount(model), columns: globals },
  ];
}

export async function listMeshTables(file: MeshFile) {
  return tablesOf(await openModel(file), 0).map(({ name, columns }) => {
    const names = distinctNames(columns.map((column) => column.name));
    return { name, columns: columns.map(({ type }, at) => ({ name: names[at]!, type })) };
  });
}

/** Writes one of the listed tables as Parquet, at `step` or else the last. */
export async function writeMeshTable(input: MeshFile & { table: string; step?: number; outputPath: string }) {
  const model = await openModel(input);
  const { rows, columns } = tablesOf(model, checkStep(model, input.step)).find(({ name }) => name === input.table)!;
  checkCount(rows * columns.length, limits.tableValues, `values in its table "${input.table}"`);
  await writeParquet(
    input.outputPath,
    columns.map(({ read, ...column }) => ({ ...column, values: read() })),
  );

  const dimensions = new Set(
    model.blocks.filter(({ count }) => count > 0).map(({ first }) => shapeOf(model.geometry(), first).dimension),
  );
  const isMixed = input.table === "elements" && dimensions.size > 1;
  const mixedNote =
    "`size` is a volume in some blocks and an area or a length in others. Do not add it up across them.";
  return { notes: [...(model.piece ? [model.piece] : []), ...(isMixed ? [mixedNote] : [])] };
}
