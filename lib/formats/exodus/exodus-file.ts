import { checkCount, damaged } from "../mesh/limits";
import { decodeText, type NetcdfFile, type NetcdfVariable } from "../netcdf/netcdf-file";

const MAX_NAME_BYTES = 4096;

export function required(file: NetcdfFile, name: string, rank: number): NetcdfVariable {
  const variable = file.variable(name);
  if (variable?.shape.length !== rank) throw damaged(`its array "${name}" is missing or has the wrong shape`);
  return variable;
}

/** A dimension's length. Exodus leaves out those that are zero. */
export const countOf = (file: NetcdfFile, dimension: string, limit: number, what: string) =>
  checkCount(file.dimension(dimension) ?? 0, limit, what);

/** The `count` rows of a table of names; "" for each where the table is absent. */
export function readNames(file: NetcdfFile, name: string, count: number): string[] {
  const table = file.variable(name);
  const width = checkCount(table?.shape[1] ?? 0, MAX_NAME_BYTES, "bytes in a name");
  const bytes = new Uint8Array(table?.read([], 0, count) ?? []);
  return Array.from({ length: count }, (_, row) => decodeText(bytes.subarray(row * width, (row + 1) * width)));
}

/** The ids and names of the blocks (`eb`), side sets (`ss`) or node sets (`ns`). */
export function readLabels(file: NetcdfFile, prefix: string, count: number) {
  const ids = file.variable(`${prefix}_prop1`)?.read([], 0, count);
  return readNames(file, `${prefix}_names`, count).map((name, index) => ({ id: ids?.[index] ?? index + 1, name }));
}
