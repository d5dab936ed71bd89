import { AppError } from "@/lib/errors";

/** What the mesh readers accept. docs/meshes.md lists the same figures. */
export const limits = {
  nodes: 30_000_000,
  elements: 30_000_000,
  steps: 1_000_000,
  blocks: 100_000,
  variables: 10_000,
  drawnFaces: 10_000_000,
  /** Formats other than Exodus are read whole. */
  wholeFileBytes: 2_000_000_000,
  /** Open CASCADE needs about ten times a file's size in memory. */
  cadBytes: 200_000_000,
  /** Nodes or elements at which a run on another mesh is looked up. */
  interpolatedPoints: 2_000_000,
  /** Rows times columns, in a table for SQL. */
  tableValues: 150_000_000,
  /** The files of a split result. */
  pieces: 1024,
  /** One array, or all the arrays of a compressed file, after unpacking. */
  unpackedBytes: 2_000_000_000,
};

export function unreadable(message: string, cause?: unknown): AppError {
  return new AppError("unreadable_file", message, { cause });
}

export function damaged(detail: string, cause?: unknown): AppError {
  return unreadable(`This file is damaged: ${detail}. Export it again.`, cause);
}

export function cutOff(detail: string): AppError {
  return unreadable(`This file is cut off: ${detail}. Upload a complete copy.`);
}

/** Returns a count that a file declares, once it is known to be a whole number within `limit`. */
export function checkCount(count: number, limit: number, what: string): number {
  if (!Number.isInteger(count) || count < 0) throw damaged(`its number of ${what} is not a count`);
  if (count > limit) {
    const [claimed, allowed] = [count, limit].map((number) => number.toLocaleString("en-US"));
    throw new AppError("limit_exceeded", `This file claims ${claimed} ${what}; the limit is ${allowed}.`);
  }
  return count;
}
