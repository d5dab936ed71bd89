type Attributes = Record<string, string | { int: number } | { float: number }>;

export type Variable = {
  name: string;
  dimensions: string[];
  attributes?: Attributes;
  type: "char" | "int" | "double";
  /** One array for each record when the first dimension is the unlimited one, and otherwise one in all. */
  records: number[][];
};

/** A dimension of length 0 is the unlimited one. */
export type Dataset = { dimensions: Record<string, number>; attributes: Attributes; variables: Variable[] };

const typeCodes = { char: 2, int: 4, float: 5, double: 6 };
const tags = { dimensions: 10, variables: 11, attributes: 12 };

const padded = (bytes: Buffer) => Buffer.concat([bytes], Math.ceil(bytes.length / 4) * 4);
const ints = (...values: number[]) => encode("int", values);
const text = (value: string) => Buffer.concat([ints(value.length), padded(Buffer.from(value))]);
const section = (tag: number, items: Buffer[]) => Buffer.concat([ints(items.length ? tag : 0, items.length), ...items]);

function encode(type: keyof typeof typeCodes, values: number[]): Buffer {
  if (type === "char") return padded(Buffer.from(values));
  const bytes = Buffer.alloc(values.length * (type === "double" ? 8 : 4));
  for (const [index, value] of values.entries()) {
    if (type === "double") bytes.writeDoubleBE(value, index * 8);
    else if (type === "float") bytes.writeFloatBE(value, index * 4);
    else bytes.writeInt32BE(value, index * 4);
  }
  return bytes;
}

function attributeList(attributes: Attributes = {}) {
  const items = Object.entries(attributes).map(([name, value]) => {
    if (typeof value === "string") return Buffer.concat([text(name), ints(typeCodes.char), text(value)]);
    if ("int" in value) return Buffer.concat([text(name), ints(typeCodes.int, 1, value.int)]);
    return Buffer.concat([text(name), ints(typeCodes.float, 1), encode("float", [value.float])]);
  });
  return section(tags.attributes, items);
}

/** A netCDF file in the 64-bit offset format (CDF-2), of less than 2 GiB. */
export function writeNetcdf({ dimensions, attributes, variables }: Dataset): Buffer {
  const encoded = variables.map((variable) => ({
    ...variable,
    isRecord: dimensions[variable.dimensions[0] ?? ""] === 0,
    slabs: variable.records.map((values) => encode(variable.type, values)),
  }));
  const fixed = encoded.filter(({ isRecord }) => !isRecord);
  const perRecord = encoded.filter(({ isRecord }) => isRecord);
  const recordCount = perRecord[0]?.slabs.length ?? 0;

  function header(dataOffset: number) {
    let offset = dataOffset;
    const entries = [...fixed, ...perRecord].map((variable) => {
      const ids = variable.dimensions.map((name) => Object.keys(dimensions).indexOf(name));
      const sizeBytes = variable.slabs[0]?.length ?? 0;
      const place = ints(typeCodes[variable.type], sizeBytes, 0, offset);
      offset += sizeBytes;
      return Buffer.concat([text(variable.name), ints(ids.length, ...ids), attributeList(variable.attributes), place]);
    });
    const lengths = Object.entries(dimensions).map(([name, length]) => Buffer.concat([text(name), ints(length)]));
    return Buffer.concat([
      Buffer.from("CDF\x02"),
      ints(recordCount),
      section(tags.dimensions, lengths),
      attributeList(attributes),
      section(tags.variables, entries),
    ]);
  }

  const records = Array.from({ length: recordCount }, (_, step) => perRecord.flatMap(({ slabs }) => slabs[step] ?? []));
  return Buffer.concat([header(header(0).length), ...fixed.flatMap(({ slabs }) => slabs), ...records.flat()]);
}
