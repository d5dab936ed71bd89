import { checkCount, damaged, limits, unreadable } from "../mesh/limits";
import type { Numbers, NumberType } from "../mesh/numbers";
import { quote, Scanner } from "../mesh/scanner";
import { type CellList, splitCounted } from "./vtk-cells";

const typeNames: [NumberType, ...string[]][] = [
  ["int8", "char", "signed_char", "vtktypeint8"],
  ["uint8", "unsigned_char", "vtktypeuint8"],
  ["int16", "short", "vtktypeint16"],
  ["uint16", "unsigned_short", "vtktypeuint16"],
  ["int32", "int", "vtkidtype", "vtktypeint32"],
  ["uint32", "unsigned_int", "vtktypeuint32"],
  ["int64", "long", "vtktypeint64"],
  ["uint64", "unsigned_long", "vtktypeuint64"],
  ["float32", "float", "vtktypefloat32"],
  ["float64", "double", "vtktypefloat64"],
];
const types = new Map(typeNames.flatMap(([type, ...names]) => names.map((name) => [name, type])));

/** Names have spaces and other bytes written as `%20`. */
export function decodeName(word: string): string {
  const bytes = word.replace(/%([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
  return Buffer.from(bytes, "latin1").toString();
}

/** The runs of values that follow a keyword's line in a legacy VTK file. */
export class LegacyScanner extends Scanner {
  isBinary = false;

  count(what: string, limit = limits.unpackedBytes) {
    return checkCount(this.number(), limit, what);
  }

  /** Reads the rest of the line, then the values. */
  values(count: number, typeName: string): Numbers {
    if (this.isBinary) this.line();
    if (typeName.toLowerCase() === "bit") return this.bits(count);
    const type = types.get(typeName.toLowerCase());
    if (!type) throw unreadable(`This file has an array of type ${quote(typeName)}, which is not supported.`);
    return this.isBinary ? this.binaryNumbers(count, type, true) : this.textNumbers(count, type);
  }

  /** As `values`, with the names of the components from the metadata that may follow. Text is skipped. */
  array(tuples: number, components: number, typeName: string) {
    const isText = /string|variant/i.test(typeName);
    if (isText) this.skipStrings(tuples * components, this.isBinary && !/variant/i.test(typeName));
    const values = isText ? undefined : this.values(tuples * components, typeName);
    let labels: string[] | undefined;
    if (this.accept("metadata")) {
      this.line();
      for (let line = this.line(); line; line = this.line()) {
        if (line === "COMPONENT_NAMES") labels = Array.from({ length: components }, () => decodeName(this.line()));
      }
    }
    return { values, labels };
  }

  /** Version 5 has offsets and connectivity; earlier ones put each cell's length before it. */
  cells(): CellList {
    const [count, size] = [this.count("cells", limits.elements), this.count("cell nodes")];
    if (!this.accept("offsets")) return splitCounted(this.values(size, "int"), count);
    const offsets = this.array(count, 1, this.word()).values;
    const nodes = this.accept("connectivity") && this.array(size, 1, this.word()).values;
    if (!offsets || !nodes) throw damaged("its cell offsets are not followed by their connectivity");
    return { nodes, ends: offsets.subarray(1) };
  }

  private bits(count: number): Numbers {
    if (!this.isBinary) return this.textNumbers(count, "uint8");
    return unpackBits(this.take(Math.ceil(count / 8)), count);
  }

  private skipStrings(count: number, hasLengths: boolean) {
    this.line();
    this.expect(count);
    for (let i = 0; i < count; i++) {
      if (hasLengths) this.take(this.stringLength());
      else this.line();
    }
  }

  /** The top two bits say how many bytes the length takes. */
  private stringLength() {
    const first = this.take(1)[0]!;
    return this.take([7, 3, 1, 0][first >> 6]!).reduce((length, byte) => length * 256 + byte, first & 63);
  }
}

export function unpackBits(bytes: ArrayLike<number>, count: number) {
  return new Uint8Array(count).map((_, i) => (bytes[i >> 3]! >> (7 - (i & 7))) & 1);
}
