import { closeSync, fstatSync, readSync } from "node:fs";
// The browser build, on purpose: an HDF5 file can name other files as its storage, and the Node build would read
// them. This one has an empty file system of its own, into which only the file at hand is put.
import { Dataset, File, ready } from "h5wasm";
import { isAppError } from "@/lib/errors";
import { checkCount, cutOff, damaged, unreadable } from "../mesh/limits";
import { decodeNumbers, type NumberType } from "../mesh/numbers";
import { decodeText, type NetcdfFile, type NetcdfVariable, selectSlab } from "./netcdf-file";

const hdf5 = await ready;
hdf5.activate_throwing_error_handler();

const [INTEGER, FLOAT, TEXT] = [0, 1, 3];
/** Unwritten and compressed chunks let a small file declare huge arrays. Deflate stays below 1,032 to 1. */
const MAX_EXPANSION = 1100;

function guarded<Result>(action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    if (isAppError(error)) throw error;
    const text = String(error);
    if (/truncated file/.test(text)) throw cutOff("it is shorter than its netCDF-4 header says");
    if (/required filter/.test(text)) {
      throw unreadable("This netCDF-4 file uses a compression other than zlib or szip. Save it again with zlib.");
    }
    throw damaged("its netCDF-4 (HDF5) structure cannot be read", error);
  }
}

/** Makes `descriptor` readable at `name`, without loading it. */
function mount(name: string, descriptor: number, fileBytes: number) {
  hdf5.FS.writeFile(name, "");
  const node = hdf5.FS.lookupPath(name, {}).node as { usedBytes?: number; stream_ops?: object };
  node.usedBytes = fileBytes;
  node.stream_ops = {
    ...node.stream_ops,
    read: (_stream: unknown, heap: Int8Array, offset: number, length: number, position: number) =>
      readSync(descriptor, heap.subarray(offset, offset + length), 0, length, position),
  };
}

function textAttribute(owner: File | Dataset, name: string): string | undefined {
  const value = guarded(() => owner.attrs[name]?.value);
  return typeof value === "string" ? decodeText(Buffer.from(value)) : undefined;
}

function numberType({ type, size, signed, vlen }: Dataset["metadata"]): NumberType {
  if (type === FLOAT && (size === 4 || size === 8)) return size === 4 ? "float32" : "float64";
  if (type === TEXT && size === 1 && !vlen) return "uint8";
  if (type === INTEGER && [1, 2, 4, 8].includes(size)) return `${signed ? "" : "u"}int${size * 8}` as NumberType;
  throw damaged("one of its arrays has a type that Exodus does not use");
}

function toVariable(dataset: Dataset, fileBytes: number): NetcdfVariable {
  const shape = dataset.shape ?? [];
  return {
    shape,
    textAttribute: (name) => textAttribute(dataset, name),
    read(indices, start, count) {
      const type = numberType(dataset.metadata);
      const { corner, extent, byteLength } = selectSlab(shape, dataset.metadata.size, indices, start, count);
      checkCount(byteLength, fileBytes * MAX_EXPANSION, "bytes in one array");
      if (byteLength === 0) return new Uint8Array();
      const pointer = hdf5._malloc(byteLength);
      if (!pointer) throw unreadable("One array of this netCDF-4 file is too large to read. Save it as CDF-5.");
      try {
        const [counts, offsets, strides] = [extent.map(BigInt), corner.map(BigInt), shape.map(() => 1n)];
        guarded(() => hdf5.get_dataset_data(dataset.file_id, dataset.path, counts, offsets, strides, BigInt(pointer)));
        return decodeNumbers(hdf5.HEAPU8.slice(pointer, pointer + byteLength).buffer, type, false);
      } finally {
        hdf5._free(pointer);
      }
    },
  };
}

let mounted = 0;

/** Opens a netCDF-4 file, and takes over `descriptor`. */
export function openHdf5(descriptor: number): NetcdfFile {
  const fileBytes = fstatSync(descriptor).size;
  const name = `/${mounted++}.nc`;
  mount(name, descriptor, fileBytes);
  const file = guarded(() => new File(name, "r"));
  const names = new Set(guarded(() => file.keys()));
  const variables = new Map<string, NetcdfVariable>();

  function variable(key: string) {
    if (names.has(key) && !variables.has(key)) {
      guarded(() => {
        const found = file.get(key);
        if (found instanceof Dataset) variables.set(key, toVariable(found, fileBytes));
      });
    }
    return variables.get(key);
  }

  return {
    container: "netCDF-4",
    // netCDF stores a dimension as an array of that length.
    dimension: (key) => variable(key)?.shape[0],
    variable,
    textAttribute: (key) => textAttribute(file, key),
    close() {
      guarded(() => file.close());
      hdf5.FS.unlink(name);
      closeSync(descriptor);
    },
  };
}
