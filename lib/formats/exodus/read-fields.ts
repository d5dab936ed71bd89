import type { VariableLocation } from "@/lib/contract/mesh";
import { limits } from "../mesh/limits";
import type { Field, Mesh } from "../mesh/mesh";
import type { NetcdfFile } from "../netcdf/netcdf-file";
import { countOf, readNames } from "./exodus-file";

/** What netCDF gives for a value that was never written, in both precisions. */
const FILL_VALUE = 9.969209968386869e36;

type Span = { first: number; count: number };

/** Undefined where the file has no such array, as for a variable that a block lacks, or no such step. */
function readValues(file: NetcdfFile, name: string, indices: number[], start: number, count: number) {
  const variable = file.variable(name);
  if (variable?.shape.length !== indices.length + 1 || indices[0]! >= variable.shape[0]!) return undefined;
  const stored = variable.read(indices, start, count);
  const values = stored instanceof Float64Array ? stored : new Float64Array(stored);
  for (let at = values.indexOf(FILL_VALUE); at >= 0; at = values.indexOf(FILL_VALUE, at + 1)) values[at] = NaN;
  return values;
}

const undefinedValues = (count: number) => new Float64Array(count).fill(NaN);

/** Joins the arrays of blocks or sets. Which of them exist says all that the truth table would. */
function readSpans(file: NetcdfFile, prefix: string, spans: Span[]): Field["read"] {
  return (step, start, count) => {
    const values = undefinedValues(count);
    for (const [index, span] of spans.entries()) {
      const from = Math.max(start, span.first);
      const length = Math.min(start + count, span.first + span.count) - from;
      const part = length > 0 && readValues(file, `${prefix}${index + 1}`, [step], from - span.first, length);
      if (part) values.set(part, from - start);
    }
    return values;
  };
}

export function readFields(file: NetcdfFile, mesh: Pick<Mesh, "blocks" | "sideSets" | "nodeSets">): Field[] {
  function fieldsAt(location: VariableLocation, key: string, reader: (number: number) => Field["read"]): Field[] {
    const names = readNames(file, `name_${key}_var`, countOf(file, `num_${key}_var`, limits.variables, "variables"));
    return names.map((name, index) => ({
      name: name || `${location}_${index + 1}`,
      location,
      read: reader(index + 1),
    }));
  }

  return [
    ...fieldsAt("nodal", "nod", (number) => (step, start, count) => {
      const own = readValues(file, `vals_nod_var${number}`, [step], start, count);
      return own ?? readValues(file, "vals_nod_var", [step, number - 1], start, count) ?? undefinedValues(count);
    }),
    ...fieldsAt("element", "elem", (number) => readSpans(file, `vals_elem_var${number}eb`, mesh.blocks)),
    ...fieldsAt("global", "glo", (number) => (step) => {
      return readValues(file, "vals_glo_var", [step], number - 1, 1) ?? undefinedValues(1);
    }),
    ...fieldsAt("sideSet", "sset", (number) => readSpans(file, `vals_sset_var${number}ss`, mesh.sideSets)),
    ...fieldsAt("nodeSet", "nset", (number) => readSpans(file, `vals_nset_var${number}ns`, mesh.nodeSets)),
  ];
}
