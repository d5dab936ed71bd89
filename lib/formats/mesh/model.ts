import { stat } from "node:fs/promises";
import type { Bounds, Range } from "@/lib/contract/mesh";
import { AppError } from "@/lib/errors";
import { type Integrals, integrate } from "../measure/integrate";
import { boundsOf } from "./geometry";
import { type Mesh, once, sizeAt } from "./mesh";
import { type MeshFile, openMesh } from "./open-mesh";
import { type Skin, skin } from "./skin";
import { subtractModel } from "./subtract-model";
import { listVariables, type Variable, type Variables } from "./variables";

/** A mesh with what has been worked out from it. Values are never kept, so its size does not grow with the steps. */
export type Model = Mesh & {
  variables: Variables;
  skin(): Skin;
  bounds(): Bounds;
  integrals(): Integrals;
  piece?: string;
  /** Set when its variables are those of the run `of` less another run's. */
  difference?: { of: Model; notes(step: number): string[] };
};

/** With `minus`, every variable is this run's less that run's. */
export type ModelFile = MeshFile & { minus?: MeshFile };

const KEEP_SECONDS = 20;
/** What the last task used: one run, or two and their difference. */
const kept = new Map<string, Model>();
let timer: NodeJS.Timeout | undefined;

function forgetAllBut(keys: string[]) {
  for (const [key, model] of kept) {
    if (keys.includes(key)) continue;
    kept.delete(key);
    if (!model.difference) model.close?.();
  }
}

function describePiece(fileName: string, pieceCount: number | undefined): string | undefined {
  const [, total = pieceCount, rank] = /\.(\d+)\.(\d+)$/.exec(fileName) ?? [];
  const sequence = /-s\.?(\d+)(\.\d+\.\d+)?$/i.exec(fileName)?.[1];
  const sentences = [
    Number(total) > 1 &&
      `This is one piece${rank ? ` (number ${Number(rank)})` : ""} of a result split into ${total} files. It holds only part of the mesh.`,
    sequence &&
      `This is piece ${Number(sequence)} of a result whose mesh changes over time. It holds only some of the steps.`,
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
}

async function keyOf({ path, fileName }: MeshFile) {
  const { size, mtimeMs } = await stat(path);
  return JSON.stringify([path, fileName, size, mtimeMs]);
}

async function readModel(file: MeshFile): Promise<Model> {
  const mesh = await openMesh(file);
  return {
    ...mesh,
    variables: listVariables(mesh),
    skin: once(() => skin(mesh.geometry(), mesh.blocks)),
    bounds: once(() => boundsOf(mesh.geometry().points)),
    integrals: once(() => integrate(mesh.geometry())),
    piece: mesh.format === "exodus" ? describePiece(file.fileName, mesh.pieceCount) : undefined,
  };
}

/**
 * Opens a mesh, or gives the one opened just before: playing and probing ask for the same file many times. A worker
 * runs one task at a time, so the model stays usable until the next call.
 */
export async function openModel(file: ModelFile): Promise<Model> {
  clearTimeout(timer);
  try {
    const files = file.minus ? [file, file.minus] : [file];
    const keys = await Promise.all(files.map(keyOf));
    const key = keys.join(" minus ");
    if (!kept.has(key)) forgetAllBut(keys);
    for (const [at, own] of keys.entries()) if (!kept.has(own)) kept.set(own, await readModel(files[at]!));
    if (!kept.has(key)) kept.set(key, subtractModel(kept.get(keys[0]!)!, kept.get(keys[1]!)!));
    return kept.get(key)!;
  } finally {
    timer = setTimeout(() => forgetAllBut([]), KEEP_SECONDS * 1000).unref();
  }
}

/** A file without time has the one step 0. */
export const stepCount = (mesh: Mesh) => Math.max(1, mesh.times.length);

/** The last step by default. */
export function checkStep(mesh: Mesh, step = stepCount(mesh) - 1): number {
  if (step >= 0 && step < stepCount(mesh)) return step;
  throw new AppError(
    "invalid_request",
    `This file has no step ${step}. Its steps run from 0 to ${stepCount(mesh) - 1}.`,
  );
}

export const readAll = (mesh: Mesh, variable: Variable, step: number) =>
  variable.read(step, 0, sizeAt(mesh, variable.location));

export type Extremes = Range & { minIndex: number; maxIndex: number };

/** Over finite values; undefined when there are none. */
export function extremesOf(values: ArrayLike<number>): Extremes | undefined {
  let [min, max, minIndex, maxIndex] = [Infinity, -Infinity, -1, -1];
  for (let i = 0; i < values.length; i++) {
    const value = values[i]!;
    if (value < min && value > -Infinity) [min, minIndex] = [value, i];
    if (value > max && value < Infinity) [max, maxIndex] = [value, i];
  }
  return minIndex < 0 ? undefined : { min, max, minIndex, maxIndex };
}

export const rangeOf = (extremes: Range | undefined) => extremes && { min: extremes.min, max: extremes.max };

/** One value at every step, without reading the rest. */
export function readHistory(mesh: Mesh, variable: Variable, index: number): number[] {
  return Array.from({ length: stepCount(mesh) }, (_, step) => variable.read(step, index, 1)[0]!);
}
