// The example solver loads this file without a build, so it imports nothing.

/** A number without a fraction is stored as an integer, and any other as a 32-bit float. */
type Attributes = Record<string, string | number>;

export type OutputVariable = {
  name: string;
  dimensions: string[];
  attributes?: Attributes;
} & (
  | { type: "int" | "double"; values(record: number): ArrayLike<number> }
  /** A text for each row of its last dimension. */
  | { type: "char"; values(): string[] }
);

/** A dimension of length 0 is the unlimited one, along which there are `records`. */
export type Dataset = {
  dimensions: Record<string, number>;
  attributes: Attributes;
  variables: OutputVariable[];
  records: number;
};

const types = { char: { code: 2, bytes: 1 }, int: { code: 4, bytes: 4 }, double: { code: 6, bytes: 8 } };
const FLOAT_CODE = 5;
const tags = { dimensions: 10, variables: 11, attributes: 12 };

const paddedLength = (length: number) => Math.ceil(length / 4) * 4;
const padded = (bytes: Buffer) => Buffer.concat([bytes], paddedLength(bytes.length));
const ints = (values: ArrayLike<number>) => Buffer.from(Int32Array.from(values).buffer).swap32();
const text = (value: string) => Buffer.concat([ints([Buffer.byteLength(value)]), padded(Buffer.from(value))]);
const list = (tag: number, items: Buffer[]) => Buffer.concat([ints([items.length ? tag : 0, items.length]), ...items]);

function attributeList(attributes: Attributes = {}) {
  const items = Object.entries(attributes).map(([name, value]) => {
    if (typeof value === "string") return Buffer.concat([text(name), ints([types.char.code]), text(value)]);
    if (Number.isInteger(value)) return Buffer.concat([text(name), ints([types.int.code, 1, value])]);
    return Buffer.concat([text(name), ints([FLOAT_CODE, 1]), Buffer.from(Float32Array.of(value).buffer).swap32()]);
  });
  return list(tags.attributes, items);
}

/** The bytes of a netCDF file with 64-bit offsets (CDF-2). Each array is asked for only when its turn comes. */
export function* writeNetcdf({ dimensions, attributes, variables, records }: Dataset): Generator<Buffer> {
  const dimensionIds = new Map(Object.keys(dimensions).map((name, id) => [name, id]));
  const isRecord = (variable: OutputVariable) => dimensions[variable.dimensions[0] ?? ""] === 0;
  const [fixed, inRecord] = [variables.filter((variable) => !isRecord(variable)), variables.filter(isRecord)];
  const sizeOf = ({ type, dimensions: along }: OutputVariable) =>
    paddedLength(along.reduce((size, name) => size * (dimensions[name] || 1), types[type].bytes));

  function header(dataOffset: number) {
    let offset = dataOffset;
    const entries = [...fixed, ...inRecord].map((variable) => {
      const ids = variable.dimensions.map((name) => dimensionIds.get(name) ?? -1);
      const place = ints([types[variable.type].code, sizeOf(variable), offset / 2 ** 32, offset]);
      offset += sizeOf(variable);
      return Buffer.concat([
        text(variable.name),
        ints([ids.length, ...ids]),
        attributeList(variable.attributes),
        place,
      ]);
    });
    const lengths = Object.entries(dimensions).map(([name, length]) => Buffer.concat([text(name), ints([length])]));
    return Buffer.concat([
      Buffer.from("CDF\x02"),
      ints([records]),
      list(tags.dimensions, lengths),
      attributeList(attributes),
      list(tags.variables, entries),
    ]);
  }

  function encode(variable: OutputVariable, record: number) {
    if (variable.type === "char") {
      const width = dimensions[variable.dimensions.at(-1) ?? ""];
      return padded(Buffer.concat(variable.values().map((row) => Buffer.concat([Buffer.from(row)], width))));
    }
    const values = variable.values(record);
    return variable.type === "int" ? ints(values) : Buffer.from(new Float64Array(values).buffer).swap64();
  }

  yield header(header(0).length);
  for (const variable of fixed) yield encode(variable, 0);
  for (let record = 0; record < records; record++) for (const variable of inRecord) yield encode(variable, record);
}
