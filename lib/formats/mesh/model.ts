import { stat } from "node:fs/promises";
import type { Bounds, Range } from "@/lib/contract/mesh";
import { AppError } from "@/lib/errors";
import { boundsOf } from "./geometry";
import { type Mesh, once, sizeAt } from "./mesh";
import { type MeshFile, openMesh } from "./open-mesh";
import { type Skin, skin } from "./skin";
import { listVariables, type Variable, type Variables } from "./variables";

/** A mesh with what has been worked out from it. Values are never kept, so its size does not grow with the steps. */
export type Model = Mesh & { variables: Variables; skin(): Skin; bounds(): Bounds; piece?: string };

const KEEP_SECONDS = 20;
let latest: { key: string; model: Model; timer: NodeJS.Timeout } | undefined;

function forget() {
  const forgotten = latest;
  latest = undefined;
  clearTimeout(forgotten?.timer);
  forgotten?.model.close?.();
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

/**
 * Opens a mesh, or gives the one opened just before: playing and probing ask for the same file many times. A worker
 * runs one task at a time, so the model stays usable until the next call.
 */
export async function openModel(file: MeshFile): Promise<Model> {
  latest?.timer.refresh();
  const { size, mtimeMs } = await stat(file.path);
  const key = JSON.stringify([file.path, file.fileName, size, mtimeMs]);
  if (latest?.key === key) return latest.model;
  forget();
  const mesh = await openMesh(file);
  const model: Model = {
    ...mesh,
    variables: listVariables(mesh),
    skin: once(() => skin(mesh.geometry(), mesh.blocks)),
    bounds: once(() => boundsOf(mesh.geometry().points)),
    piece: mesh.format === "exodus" ? describePiece(file.fileName, mesh.pieceCount) : undefined,
  };
  latest = { key, model, timer: setTimeout(forget, KEEP_SECONDS * 1000).unref() };
  return model;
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
export function extremesOf(values: Float64Array): Extremes | undefined {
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
