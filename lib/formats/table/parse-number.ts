export type DecimalMark = "." | ",";

/** A number as it was typed, split from its sign and its unit or currency. */
export type WrittenNumber = { negative: boolean; digits: string; unit: string | undefined };

export const PLAIN_NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?$/;

const MAX_LENGTH = 64;
const WRITTEN =
  /^([-+]?)(\p{Sc}?) ?([-+]?)([.,]?\d(?:[\d.,' ]*\d)?\.?(?:[eEdD][-+]?\d+)?)(-?) ?([\p{L}\p{Sc}%‰°][\p{L}\d/°^·]{0,7})?$/u;
const SPELLINGS = {
  ".": /^(\d*|[1-9]\d{0,2}([,' ]\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?([eEdD][-+]?\d+)?$/,
  ",": /^(\d*|[1-9]\d{0,2}([.' ]\d{3})+)(,\d*)?([eEdD][-+]?\d+)?$/,
};

/** Takes the forms of spreadsheets and ledgers too: `(12)`, `12-`, `−12`, `$12`, `12 kg`, `１２`. */
export function splitNumber(text: string): WrittenNumber | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const tidy = text.normalize("NFKC").trim().replace(/[−–]/g, "-").replaceAll("’", "'");
  const bracketed = /^\((.*)\)$/.exec(tidy)?.[1];
  const match = WRITTEN.exec(bracketed ?? tidy);
  if (!match) return undefined;
  const [, sign, currency, innerSign, digits = "", trailingSign, unit] = match;
  const negative = bracketed !== undefined || [sign, innerSign, trailingSign].includes("-");
  return { negative, digits, unit: currency || unit };
}

/** The decimal marks with which the digits make a number: none, one, or both, as for `12` and `1,234`. */
export function possibleMarks({ digits }: WrittenNumber): DecimalMark[] {
  return ([".", ","] as const).filter((mark) => SPELLINGS[mark].test(digits));
}

/** Undefined when the text is no finite number in this spelling, or has another unit. */
export function parseNumber(text: string, decimalMark: DecimalMark, unit?: string): number | undefined {
  const value = decimalMark === "." && PLAIN_NUMBER.test(text) ? Number(text) : parseWritten(text, decimalMark, unit);
  return Number.isFinite(value) ? value : undefined;
}

function parseWritten(text: string, decimalMark: DecimalMark, unit: string | undefined): number {
  const written = splitNumber(text);
  if (!written || (written.unit && written.unit !== unit) || !SPELLINGS[decimalMark].test(written.digits)) return NaN;
  const ungrouped = written.digits.replace(decimalMark === "." ? /[,' ]/g : /[.' ]/g, "");
  const value = Number(ungrouped.replace(",", ".").replace(/d/i, "e"));
  return written.negative ? -value : value;
}
