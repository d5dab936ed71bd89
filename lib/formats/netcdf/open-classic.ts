// CDF-1, CDF-2 and CDF-5: https://docs.unidata.ucar.edu/netcdf-c/current/file_format_specifications.html
import { closeSync, fstatSync, readSync } from "node:fs";
import { checkCount, cutOff, damaged } from "../mesh/limits";
import { bytesPer, decodeNumbers, type NumberType } from "../mesh/numbers";
import { decodeText, type NetcdfFile, type NetcdfVariable, product, selectSlab } from "./netcdf-file";

const MAX_HEADER_BYTES = 2 ** 27;
const MAX_DIMENSIONS = 1024;
const [DIMENSIONS, VARIABLES, ATTRIBUTES] = [10, 11, 12];
const containers = { 1: "CDF-1", 2: "CDF-2", 5: "CDF-5" } as const;
const types = "int8 uint8 int16 int32 float32 float64 uint8 uint16 uint32 int64 uint64".split(" ") as NumberType[];

const padded = (length: number) => Math.ceil(length / 4) * 4;

function readExactly(descriptor: number, into: Uint8Array, position: number) {
  for (let done = 0; done < into.length; ) {
    const length = readSync(descriptor, into, done, into.length - done, position + done);
    if (length === 0) throw cutOff("it ends in the middle of its data");
    done += length;
  }
}

/** The header's length is not stored, so it is read in growing pieces. */
function createHeaderReader(descriptor: number, fileBytes: number, version: number) {
  let bytes = Buffer.alloc(0);
  let position = 4;

  function take(length: number) {
    const end = position + padded(length);
    if (end > fileBytes) throw cutOff("its header declares more than the file holds");
    if (end > bytes.length) {
      bytes = Buffer.alloc(Math.min(fileBytes, checkCount(end, MAX_HEADER_BYTES, "header bytes") * 2 + 2 ** 15));
      readExactly(descriptor, bytes, 0);
    }
    const taken = bytes.subarray(position, position + length);
    position = end;
    return taken;
  }
  const word = () => take(4).readUInt32BE();
  const long = () => word() * 2 ** 32 + word();
  const count = version === 5 ? long : word;

  function type() {
    const found = types[word() - 1];
    if (!found) throw damaged("its header names an unknown number type");
    return found;
  }

  function list<Item>(tag: number, readItem: () => Item): [name: string, item: Item][] {
    const [found, length] = [word(), count()];
    if (length > 0 && found !== tag) throw damaged("its netCDF header is out of order");
    if (length * 8 > fileBytes) throw cutOff("its header declares more than the file holds");
    return Array.from({ length }, () => [decodeText(take(count())), readItem()]);
  }

  const attributes = () => new Map(list(ATTRIBUTES, () => take(bytesPer(type()) * count())));
  return { count, offset: version === 1 ? word : long, type, list, attributes };
}

function readHeader(descriptor: number, fileBytes: number, version: number) {
  const reader = createHeaderReader(descriptor, fileBytes, version);
  const records = reader.count();
  const dimensions = reader.list(DIMENSIONS, reader.count);
  const attributes = reader.attributes();
  const variables = reader.list(VARIABLES, () => {
    const rank = checkCount(reader.count(), MAX_DIMENSIONS, "dimensions in one array");
    const lengths = Array.from({ length: rank }, () => {
      const dimension = dimensions[reader.count()];
      if (!dimension) throw damaged("an array refers to a dimension that does not exist");
      return dimension[1];
    });
    const attributes = reader.attributes();
    const type = reader.type();
    // The stored size overflows on large arrays, so it is worked out from the shape instead.
    reader.count();
    const isRecord = lengths[0] === 0;
    const byteLength = product(lengths.slice(isRecord ? 1 : 0)) * bytesPer(type);
    return { lengths, attributes, type, isRecord, byteLength, begin: reader.offset() };
  });
  return { records, dimensions: new Map(dimensions), attributes, variables: new Map(variables) };
}

function textAttribute(attributes: Map<string, Buffer>, name: string) {
  const bytes = attributes.get(name);
  return bytes && decodeText(bytes);
}

/** Takes over `descriptor`. Refuses a file that is shorter than its header says. */
export function openClassic(descriptor: number, version: keyof typeof containers): NetcdfFile {
  const fileBytes = fstatSync(descriptor).size;
  const header = readHeader(descriptor, fileBytes, version);
  const all = [...header.variables.values()];
  const inRecord = all.filter((entry) => entry.isRecord);
  const recordBytes = inRecord.reduce(
    (sum, { byteLength }) => sum + (inRecord[1] ? padded(byteLength) : byteLength),
    0,
  );
  // A writer that could not seek leaves all bits set in place of the number of records.
  const isStreamed = header.records === (version === 5 ? 2 ** 64 : 2 ** 32 - 1) && recordBytes > 0;
  const records = isStreamed ? Math.max(0, Math.floor((fileBytes - inRecord[0]!.begin) / recordBytes)) : header.records;

  const needed = all.reduce((most, { isRecord, begin, byteLength }) => {
    if (isRecord && records === 0) return most;
    return Math.max(most, begin + byteLength + (isRecord ? (records - 1) * recordBytes : 0));
  }, 0);
  if (!(needed <= fileBytes)) {
    const [declared, held] = [needed, fileBytes].map((bytes) => bytes.toLocaleString("en-US"));
    throw cutOff(`its header declares ${declared} bytes, but it holds ${held}`);
  }

  function variable(name: string): NetcdfVariable | undefined {
    const entry = header.variables.get(name);
    if (!entry) return undefined;
    const shape = entry.isRecord ? [records, ...entry.lengths.slice(1)] : entry.lengths;
    const valueBytes = bytesPer(entry.type);
    const strides = shape.map((_, axis) => product(shape.slice(axis + 1)) * valueBytes);
    if (entry.isRecord) strides[0] = recordBytes;
    return {
      shape,
      textAttribute: (attribute) => textAttribute(entry.attributes, attribute),
      read(indices, start, count) {
        const { corner, extent, byteLength } = selectSlab(shape, valueBytes, indices, start, count);
        const position = corner.reduce((sum, index, axis) => sum + index * strides[axis]!, entry.begin);
        const bytes = new Uint8Array(byteLength);
        const runs = entry.isRecord && byteLength > 0 ? extent[0]! : 1;
        for (let run = 0, length = byteLength / runs; run < runs; run++) {
          readExactly(descriptor, bytes.subarray(run * length, (run + 1) * length), position + run * recordBytes);
        }
        return decodeNumbers(bytes.buffer, entry.type, true);
      },
    };
  }

  return {
    container: containers[version],
    dimension: (name) => header.dimensions.get(name),
    variable,
    textAttribute: (name) => textAttribute(header.attributes, name),
    close: () => closeSync(descriptor),
  };
}
