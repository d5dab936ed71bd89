import { cutOff, damaged } from "./limits";
import { bytesPer, copyBytes, decodeNumbers, type Numbers, type NumberType } from "./numbers";

const NEWLINE = 10;
const SPACE = 32;
const MAX_WORD_BYTES = 1024;
const MAX_LINE_BYTES = 2 ** 24;

/** Reads words, lines and runs of binary numbers from formats that mix them. */
export class Scanner {
  position = 0;
  readonly bytes: Buffer;

  constructor(bytes: Buffer) {
    this.bytes = bytes;
  }

  get remaining() {
    return this.bytes.length - this.position;
  }

  /** The next word, or "" at the end. */
  word(): string {
    const { bytes } = this;
    let start = this.position;
    while (start < bytes.length && bytes[start]! <= SPACE) start++;
    let end = start;
    while (end < bytes.length && bytes[end]! > SPACE) end++;
    this.position = end;
    return bytes.toString("latin1", start, Math.min(end, start + MAX_WORD_BYTES));
  }

  /** Moves past the next word if it is `keyword`, in any letter case. */
  accept(keyword: string): boolean {
    const start = this.position;
    if (this.word().toLowerCase() === keyword) return true;
    this.position = start;
    return false;
  }

  /** The rest of the current line, trimmed. */
  line(): string {
    const start = this.position;
    const newline = this.bytes.indexOf(NEWLINE, start);
    this.position = newline < 0 ? this.bytes.length : newline + 1;
    if (this.position - start > MAX_LINE_BYTES) throw damaged("one of its lines is longer than 16 MiB");
    return this.bytes.toString("utf8", start, this.position).trim();
  }

  number(): number {
    const word = this.word();
    if (!word) throw cutOff("it ends in the middle of a list of numbers");
    return parseNumber(word);
  }

  textNumbers(count: number, type: NumberType): Numbers {
    this.expect(count * 2 - 1);
    const values = type === "float32" ? new Float32Array(count) : new Float64Array(count);
    for (let i = 0; i < count; i++) values[i] = this.number();
    return values;
  }

  binaryNumbers(count: number, type: NumberType, bigEndian: boolean): Numbers {
    return decodeNumbers(copyBytes(this.take(count * bytesPer(type))), type, bigEndian);
  }

  take(length: number): Buffer {
    this.expect(length);
    this.position += length;
    return this.bytes.subarray(this.position - length, this.position);
  }

  /** Refuses, before anything is allocated, a declared size that the file cannot hold. */
  expect(length: number) {
    if (!(length <= this.remaining)) throw cutOff("it declares more data than it holds");
  }
}

/** Also takes what C and Fortran print: `nan`, `-inf`, `1.5D+03`. */
export function parseNumber(word: string): number {
  const value = Number(word);
  if (!Number.isNaN(value) || /^[+-]?nan/i.test(word)) return value;
  if (/^[+-]?inf/i.test(word)) return word.startsWith("-") ? -Infinity : Infinity;
  const fortran = Number(word.replace(/d/i, "e"));
  if (Number.isNaN(fortran)) throw damaged(`it has ${quote(word)} where a number belongs`);
  return fortran;
}

/** A piece of the file, made fit for a message. */
export const quote = (text: string) => `"${text.slice(0, 40).replace(/[^\x20-\x7e]/g, "?")}"`;
