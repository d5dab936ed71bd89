import { readFile, writeFile } from "node:fs/promises";
import type {
  MeshLine,
  MeshPicture,
  MeshProbe,
  MeshStep,
  MeshSurface,
  Range,
  StepQuery,
  VariableLocation,
} from "@/lib/contract/mesh";
import { AppError } from "@/lib/errors";
import type { TaskContext } from "../tasks";
import { buildSection } from "./build-section";
import { buildSurface } from "./build-surface";
import { chooseFirstStep } from "./choose-first-step";
import { sizeAt } from "./mesh";
import {
  checkStep,
  extremesOf,
  type Model,
  type ModelFile,
  openModel,
  rangeOf,
  readAll,
  readHistory,
  stepCount,
} from "./model";
import type { MeshFile } from "./open-mesh";
import { decodePacket, encodePacket } from "./packet";
import { describePlace } from "./places";
import { sampleLine } from "./sample-line";
import { findVariable } from "./variables";

type Cut = Partial<StepQuery> & { axis: number; position: number; scale: number };
type StepInput = ModelFile & Partial<StepQuery>;

/** Writes the surface and its first picture as a packet. */
export async function writeMeshSurface(input: MeshFile & { outputPath: string }, { reportProgress }: TaskContext) {
  const model = await openModel(input);
  model.geometry();
  reportProgress(0.4);
  model.skin();
  reportProgress(0.7);
  const surface = buildSurface(model);
  const firstStep = chooseFirstStep(surface);
  const picture: MeshPicture = { ...surface, ...readStep(model, surface, firstStep), firstStep };
  await writeFile(input.outputPath, encodePacket(picture));
  return { faces: surface.kinds.length };
}

function readVector(shown: Model, name: string | undefined, step: number): Float64Array[] {
  if (name === undefined) return [];
  const model = shown.difference?.of ?? shown;
  const vector = model.variables.vectors.find((candidate) => candidate.name === name);
  if (!vector) throw new AppError("invalid_request", `This file has no nodal vector "${name}".`);
  return vector.components.map((component) => readAll(model, findVariable(model.variables, component), step));
}

function valuesOn({ summary, nodes, owners }: MeshSurface, location: VariableLocation, all: Float64Array) {
  if (location === "nodal") return new Float32Array(nodes.length).map((_, point) => all[nodes[point]!]!);
  const values = new Float32Array(owners.length).fill(NaN);
  for (const { kind, first, count } of summary.groups) {
    if (kind !== (location === "element" ? "block" : location)) continue;
    for (let face = first; face < first + count; face++) values[face] = all[owners[face]!]!;
  }
  return values;
}

/** One variable and the displacements at one step, on the surface only. The range covers the inside too. */
export function readStep(model: Model, surface: MeshSurface, input: Partial<StepQuery>): MeshStep {
  const step = checkStep(model, input.step);
  const result: MeshStep = {};
  if (input.variable !== undefined) {
    const variable = findVariable(model.variables, input.variable);
    const all = readAll(model, variable, step);
    result.values = valuesOn(surface, variable.location, all);
    result.range = rangeOf(extremesOf(all));
    result.notes = model.difference?.notes(step);
  }
  const vector = readVector(model, input.deform, step);
  if (vector.length > 0) {
    const { nodes, summary } = surface;
    const along = (at: number) => (vector[at % 3]?.[nodes[Math.floor(at / 3)]!] || 0) / summary.size;
    result.displacements = new Float32Array(3 * nodes.length).map((_, at) => along(at));
  }
  return result;
}

export async function readSurface(path: string): Promise<MeshPicture> {
  const file = await readFile(path);
  return decodePacket(file.buffer, file.byteOffset);
}

export async function readMeshStep(input: StepInput & { surfacePath: string }) {
  return encodePacket(readStep(await openModel(input), await readSurface(input.surfacePath), input));
}

export function cutModel(model: Model, input: Cut) {
  const step = checkStep(model, input.step);
  const displacements = readVector(model, input.deform, step).map((values) =>
    values.map((value) => value * input.scale),
  );
  const variable = input.variable === undefined ? undefined : findVariable(model.variables, input.variable);
  const location = variable?.location;
  const values =
    variable && (location === "nodal" || location === "element")
      ? { location, all: readAll(model, variable, step) }
      : undefined;
  return buildSection(model, { axis: input.axis, position: input.position, displacements, values });
}

export const readMeshSection = async (input: ModelFile & Cut) => encodePacket(cutModel(await openModel(input), input));

export async function readMeshLine(input: ModelFile & MeshLine & { variable: string; step?: number }) {
  const model = await openModel(input);
  const variable = findVariable(model.variables, input.variable);
  return { line: sampleLine(model, { variable, step: checkStep(model, input.step), blocks: model.blocks }, input) };
}

/** A variable's range over all steps; null when it has no finite value. */
export async function readMeshRange(input: ModelFile & { variable: string }): Promise<Range | null> {
  const model = await openModel(input);
  const variable = findVariable(model.variables, input.variable);
  const ends = Array.from({ length: stepCount(model) }, (_, step) => {
    const extremes = extremesOf(readAll(model, variable, step));
    return extremes ? [extremes.min, extremes.max] : [];
  });
  return rangeOf(extremesOf(Float64Array.from(ends.flat()))) ?? null;
}

/** The place at `index` among the values of `variable`, or else of `location`, and the variable's history there. */
export async function probeMesh(
  input: ModelFile & { variable?: string; location: VariableLocation; index: number },
): Promise<MeshProbe> {
  const model = await openModel(input);
  const variable = input.variable === undefined ? undefined : findVariable(model.variables, input.variable);
  const location = variable?.location ?? input.location;
  if (input.index >= sizeAt(model, location)) throw new AppError("invalid_request", "That place is not in this mesh.");
  return {
    ...describePlace(model, location, input.index),
    values: variable ? readHistory(model, variable, input.index) : [],
  };
}
