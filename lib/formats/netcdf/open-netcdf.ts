import { closeSync, openSync, readSync } from "node:fs";
import { damaged } from "../mesh/limits";
import type { NetcdfFile } from "./netcdf-file";
import { openClassic } from "./open-classic";

export async function openNetcdf(path: string): Promise<NetcdfFile> {
  const descriptor = openSync(path, "r");
  try {
    const magic = Buffer.alloc(4);
    readSync(descriptor, magic, 0, 4, 0);
    if (magic.toString("latin1", 1) === "HDF") return (await import("./open-hdf5")).openHdf5(descriptor);
    const version = magic[3];
    if (version === 1 || version === 2 || version === 5) return openClassic(descriptor, version);
    throw damaged("its netCDF version is none of CDF-1, CDF-2, CDF-5 and netCDF-4");
  } catch (error) {
    closeSync(descriptor);
    throw error;
  }
}
