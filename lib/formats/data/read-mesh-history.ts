import type { Cell } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import { extremesOf, openModel, readAll, readHistory } from "../mesh/model";
import type { MeshFile } from "../mesh/open-mesh";
import { findPlace, type PlaceSelector } from "../mesh/places";
import { findVariable } from "../mesh/variables";
import type { Table } from "../table/read-table";

export type HistorySelector = PlaceSelector & { variables: string[] };

/** Variables through time: a global or one place gives its value, and a whole field its highest and lowest. */
export async function readMeshHistory(file: MeshFile, selector: HistorySelector): Promise<Table> {
  const model = await openModel(file);
  if (model.times.length === 0) throw new AppError("invalid_request", `"${file.fileName}" has no time steps.`);
  const hasPlace = (selector.node ?? selector.element ?? selector.point) !== undefined;

  const series = selector.variables.flatMap((name): [string, (number | undefined)[]][] => {
    const variable = findVariable(model.variables, name);
    if (variable.location === "global") return [[variable.name, readHistory(model, variable, 0)]];
    if (hasPlace)
      return [[variable.name, readHistory(model, variable, findPlace(model, variable.location, selector).index)]];
    const steps = model.times.map((_, step) => extremesOf(readAll(model, variable, step)));
    return (["max", "min"] as const).map((bound) => [
      `${variable.name} (${bound})`,
      steps.map((step) => step?.[bound]),
    ]);
  });

  const toCell = (value = Number.NaN): Cell => (Number.isFinite(value) ? value : null);
  return {
    name: "History",
    columns: ["time", ...series.map(([name]) => name)].map((name) => ({ name, type: "number", decimalMark: "." })),
    rows: model.times.map((time, step) => [time, ...series.map(([, values]) => toCell(values[step]))]),
    notes: [],
  };
}
