import { checkCount, damaged, limits } from "../mesh/limits";
import type { Numbers } from "../mesh/numbers";

export type NetcdfVariable = {
  shape: number[];
  textAttribute(name: string): string | undefined;
  /**
   * Fixes the leading dimensions at `indices` and reads `count` entries of the next one from `start` (by default
   * all), with everything below them. Text comes as bytes.
   */
  read(indices?: number[], start?: number, count?: number): Numbers;
};

/** The root group of a netCDF file, read by offset. */
export type NetcdfFile = {
  container: "CDF-1" | "CDF-2" | "CDF-5" | "netCDF-4";
  dimension(name: string): number | undefined;
  variable(name: string): NetcdfVariable | undefined;
  textAttribute(name: string): string | undefined;
  close(): void;
};

export const product = (lengths: number[]) => lengths.reduce((total, length) => total * length, 1);

/** The corner and the extent, in each dimension, of what `NetcdfVariable.read` is asked for. */
export function selectSlab(shape: number[], valueBytes: number, indices: number[] = [], start = 0, count?: number) {
  const corner = shape.map((_, axis) => indices[axis] ?? (axis === indices.length ? start : 0));
  const extent = shape.map((length, axis) => {
    if (axis === indices.length) return count ?? length - start;
    return axis < indices.length ? 1 : length;
  });
  if (indices.length > shape.length || shape.some((length, axis) => corner[axis]! + extent[axis]! > length)) {
    throw damaged("one of its arrays is smaller than the mesh needs");
  }
  const byteLength = checkCount(product(extent) * valueBytes, limits.unpackedBytes, "bytes in one array");
  return { corner, extent, byteLength };
}

/** Text ends at its first NUL: what follows is whatever was in the writer's memory. */
export function decodeText(bytes: Uint8Array): string {
  const end = bytes.indexOf(0);
  return new TextDecoder().decode(end < 0 ? bytes : bytes.subarray(0, end)).trim();
}
