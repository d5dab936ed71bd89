import { AppError } from "@/lib/errors";
import { decodeStepString } from "./step-string";

/** `$` and `*` are null, `.T.` and `.F.` are booleans, and other enumerations are strings. */
export type StepValue = null | boolean | number | string | StepValue[] | { ref: number } | TypedValue;
type TypedValue = { type: string; value: StepValue };

const MAX_NESTING = 32;

const code = (character: string) => character.charCodeAt(0);
const [QUOTE, OPEN, CLOSE, SLASH, STAR, SEMICOLON] = [..."'()/*;"].map(code);
const wordBytes = Uint8Array.from({ length: 256 }, (_, byte) => Number(/[\w.+-]/.test(String.fromCharCode(byte))));
const logicals: Record<string, boolean | string> = { T: true, F: false, U: "UNKNOWN" };

/** Reads the tokens of a STEP file (ISO 10303-21), from `position` on. */
export class StepScanner {
  readonly bytes: Buffer;
  position = 0;
  private readonly decoder: TextDecoder;

  /** The standard escapes all but ASCII, yet exporters write strings in UTF-8 or in their own `encoding`. */
  constructor(bytes: Buffer, encoding?: string) {
    this.decoder = new TextDecoder(encoding);
    this.bytes = bytes;
  }

  fail(problem: string): never {
    if (this.position >= this.bytes.length) {
      throw new AppError(
        "unreadable_file",
        "This IFC file is cut off: its end is missing. Upload the whole file again.",
      );
    }
    let line = 1;
    for (let at = 0; at < this.position; at++) if (this.bytes[at] === 10) line++;
    throw new AppError("unreadable_file", `This IFC file is damaged at line ${line}: ${problem}. Export it again.`);
  }

  /** Takes `character` if it is next. */
  take(character: string): boolean {
    const found = this.peek() === code(character);
    if (found) this.position++;
    return found;
  }

  expect(character: string) {
    if (!this.take(character)) this.fail(`"${character}" is missing`);
  }

  /** A keyword, a number or an enumeration, in upper case. */
  word(): string {
    this.peek();
    const start = this.position;
    while (wordBytes[this.bytes[this.position] ?? 0]) this.position++;
    return this.bytes.toString("latin1", start, this.position).toUpperCase();
  }

  /** The number after a `#`. */
  id(): number {
    const id = Number(this.word() || Number.NaN);
    return Number.isSafeInteger(id) ? id : this.fail("an entity has no valid number");
  }

  /** Moves past the next `;` without building values, which most of a file never needs. */
  skipStatement() {
    const { bytes } = this;
    let depth = 0;
    for (let at = this.position; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === QUOTE) at = this.stringEnd(at);
      else if (byte === SLASH && bytes[at + 1] === STAR) at = this.commentEnd(at);
      else if (byte === CLOSE) depth--;
      else if (byte === OPEN && ++depth > MAX_NESTING) this.fail(`lists are nested more than ${MAX_NESTING} deep`);
      else if (byte === SEMICOLON) {
        if (depth !== 0) this.fail("its brackets do not match");
        this.position = at + 1;
        return;
      }
    }
    this.position = bytes.length;
    this.fail("a statement does not end");
  }

  /** A bracketed list, inside a statement that `skipStatement` has checked. */
  list(): StepValue[] {
    const values: StepValue[] = [];
    this.expect("(");
    while (!this.take(")")) {
      values.push(this.value());
      if (this.peek() !== CLOSE) this.expect(",");
    }
    return values;
  }

  private value(): StepValue {
    const next = this.peek();
    if (next === OPEN) return this.list();
    if (next === QUOTE) {
      const start = this.position + 1;
      this.position = this.stringEnd(this.position) + 1;
      return decodeStepString(this.decoder.decode(this.bytes.subarray(start, this.position - 1)));
    }
    if (this.take("#")) return { ref: this.id() };
    if (this.take("$") || this.take("*")) return null;
    if (this.take('"')) {
      const binary = this.word();
      this.expect('"');
      return binary;
    }

    const word = this.word();
    if (this.peek() === OPEN) return { type: word, value: this.list()[0] ?? null };
    if (/^\.\w+\.$/.test(word)) return logicals[word.slice(1, -1)] ?? word.slice(1, -1);
    // Exporters written in C print a failed calculation as 1.#INF or -1.#IND.
    if (this.take("#")) {
      this.word();
      return null;
    }
    return word !== "" && Number.isFinite(Number(word)) ? Number(word) : null;
  }

  /** The next byte that is neither space nor comment. */
  private peek(): number | undefined {
    for (; this.position < this.bytes.length; this.position++) {
      const byte = this.bytes[this.position] ?? 0;
      if (byte === SLASH && this.bytes[this.position + 1] === STAR) this.position = this.commentEnd(this.position);
      else if (byte > 32) return byte;
    }
  }

  private commentEnd(start: number): number {
    const end = this.bytes.indexOf("*/", start + 2);
    return end < 0 ? this.bytes.length : end + 1;
  }

  private stringEnd(start: number): number {
    const { bytes } = this;
    for (let at = start + 1; at < bytes.length; at++) {
      if (bytes[at] !== QUOTE) continue;
      if (bytes[at + 1] === QUOTE) at++;
      else if (!this.isShiftedQuote(at)) return at;
    }
    return bytes.length;
  }

  /** `\S\'` is the section sign, and its quote does not end the string. */
  private isShiftedQuote(at: number): boolean {
    return this.bytes[at - 1] === code("\\") && /^[^\\]\\S\\$/.test(this.bytes.toString("latin1", at - 4, at));
  }
}
