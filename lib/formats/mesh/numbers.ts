const arrayTypes = {
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: BigInt64Array,
  uint64: BigUint64Array,
  float32: Float32Array,
  float64: Float64Array,
};

export type NumberType = keyof typeof arrayTypes;
export type Numbers =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

export const bytesPer = (type: NumberType) => arrayTypes[type].BYTES_PER_ELEMENT;

/** Views `buffer` as numbers, swapping its bytes in place when needed. 64-bit integers become doubles. */
export function decodeNumbers(buffer: ArrayBuffer, type: NumberType, bigEndian: boolean): Numbers {
  const size = bytesPer(type);
  if (bigEndian && size === 2) Buffer.from(buffer).swap16();
  if (bigEndian && size === 4) Buffer.from(buffer).swap32();
  if (bigEndian && size === 8) Buffer.from(buffer).swap64();
  if (type !== "int64" && type !== "uint64") return new arrayTypes[type](buffer);

  const low = new Uint32Array(buffer);
  const high = type === "int64" ? new Int32Array(buffer) : low;
  const values = new Float64Array(buffer);
  for (let i = 0; i < values.length; i++) values[i] = high[2 * i + 1]! * 2 ** 32 + low[2 * i]!;
  return values;
}

/** A copy with a buffer of its own, which typed arrays need for alignment. */
export const copyBytes = (bytes: Uint8Array): ArrayBuffer => new Uint8Array(bytes).buffer;

/** A list of numbers whose final length is not known in advance. */
export class NumberList<Values extends Numbers> {
  length = 0;
  values: Values;
  private readonly Type: new (
    length: number,
  ) => Values;

  constructor(Type: new (length: number) => Values) {
    this.Type = Type;
    this.values = new Type(256);
  }

  push(value: number) {
    if (this.length === this.values.length) {
      const larger = new this.Type(this.length * 2);
      larger.set(this.values);
      this.values = larger;
    }
    this.values[this.length++] = value;
  }

  pushAll(values: ArrayLike<number>) {
    for (let i = 0; i < values.length; i++) this.push(values[i]!);
  }

  toArray(): Values {
    return this.values.subarray(0, this.length) as Values;
  }
}
