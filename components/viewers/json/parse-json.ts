/** A number that a double cannot hold, such as a 64-bit id, as the file spells it. */
export class ExactNumber {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type Json = null | boolean | number | string | ExactNumber | Json[] | { [key: string]: Json };

const MAY_LOSE_DIGITS = /(?<![\d.])\d{16}|\d[eE]\+?\d{3}/;

function keepExact(_key: string, value: unknown, context?: { source?: string }) {
  const isInexact = typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return isInexact && context?.source ? new ExactNumber(context.source) : value;
}

export function parseJson(text: string): Json {
  try {
    // A reviver makes parsing several times slower, so it runs only where it can matter.
    return JSON.parse(text, MAY_LOSE_DIGITS.test(text) ? keepExact : undefined);
  } catch (cause) {
    const reason = cause instanceof SyntaxError ? cause.message : "It nests too deeply";
    throw new Error(`This is not valid JSON. ${reason}.`, { cause });
  }
}

export function isBranch(value: Json): value is Json[] | { [key: string]: Json } {
  return typeof value === "object" && value !== null && !(value instanceof ExactNumber);
}
