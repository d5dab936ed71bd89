export type DecimalMark = "." | ",";

export type Amount = { value: number; unit?: string };

/** A number as it was typed, split from its sign and its unit or currency. `$5M` has the `power` 6. */
export type WrittenNumber = { negative: boolean; digits: string; power: number; unit: string | undefined };

export const PLAIN_NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?$/;

const MAX_LENGTH = 64;
const CURRENCY = String.raw`[A-Z]{0,2}\p{Sc}|EUR|USD|GBP|CHF|JPY|CNY|CAD|AUD|INR|SEK|NOK|DKK|PLN|円|元|원`;
const IS_CURRENCY = new RegExp(`^(${CURRENCY})( |$)`, "u");
const WRITTEN = new RegExp(
  String.raw`^([-+]?)(${CURRENCY})? ?([-+]?)([.,]?\d(?:[\d.,' ]*\d)?\.?(?:[eEdD][-+]?\d+)?)(-?) ?(\D.*)?$`,
  "u",
);
const SCALED = new RegExp(String.raw`^(\p{L}+?)\.? ?(${CURRENCY})?$`, "u");
/** A digit stands only as a power, as in `m2`. Otherwise `7B1` would be seven of something. */
const UNIT = /^[\p{L}\p{Sc}%‰°/](?:[\p{L}/°^·]|(?<=[a-z^])[23]){0,7}$/u;
const KNOWN_UNIT =
  /^([%‰]|°.?|[µμumcdkKMGn]?(m|g|s|l|L|N|Pa|J|W|Wh|V|A|K|B|Hz|mol|bar)[23²³]?([/·*].{1,8})?|[kMt]|sec|min|hr?|days?|rad|rpm|psi|ft|in|lbs?|oz|ppm|pcs)$/u;
const SPELLINGS = {
  ".": /^(\d*|[1-9]\d{0,2}([,' ]\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?([eEdD][-+]?\d+)?$/,
  ",": /^(\d*|[1-9]\d{0,2}([.' ]\d{3})+)(,\d*)?([eEdD][-+]?\d+)?$/,
};

const powers = (table: Record<number, string>) =>
  new Map(Object.entries(table).flatMap(([power, words]) => words.split(" ").map((word) => [word, Number(power)])));
const POWER_WORDS = powers({
  3: "thousand tsd 千",
  4: "万 萬 만",
  6: "million mio mln 百万",
  8: "億 亿 억",
  9: "bn mrd",
});
/** Without a currency, these are as likely kelvins, metres or bytes, and stay the number's unit. */
const POWER_LETTERS = powers({ 3: "k", 6: "m mm", 9: "b billion", 12: "tn trillion" });

export const isCurrency = (unit: string) => IS_CURRENCY.test(unit);
export const isKnownUnit = (unit: string) => isCurrency(unit) || KNOWN_UNIT.test(unit);
/** Beside `5M` or `5%`, a bare number cannot be taken to have the same unit. */
export const mayScale = (unit: string) => /^[%‰]$/.test(unit) || POWER_LETTERS.has(unit.toLowerCase());

function readSuffix(currency: string | undefined, suffix: string | undefined) {
  if (!suffix) return { power: 0, unit: currency };
  const [, word = "", lateCurrency] = SCALED.exec(suffix) ?? [];
  const unit = currency ?? lateCurrency;
  const power = POWER_WORDS.get(word.toLowerCase()) ?? (unit ? POWER_LETTERS.get(word.toLowerCase()) : undefined);
  if (power && !(currency && lateCurrency)) return { power, unit };
  if (!UNIT.test(suffix) && !isCurrency(suffix)) return undefined;
  return { power: 0, unit: currency ? `${currency} ${suffix}` : suffix };
}

/** Takes the forms of spreadsheets and ledgers too: `(12)`, `12-`, `−12`, `▲12`, `$12`, `$1.2M`, `12 kg`, `１２`. */
export function splitNumber(text: string): WrittenNumber | undefined {
  // Normalising would turn 10⁶ into 106.
  if (text.length > MAX_LENGTH || /\d[²³¹⁰-₉]/.test(text)) return undefined;
  const tidy = text
    .normalize("NFKC")
    .trim()
    .replace(/[−–▲△]/g, "-")
    .replaceAll("’", "'");
  const bracketed = /^\((.*)\)$/.exec(tidy)?.[1];
  const match = WRITTEN.exec(bracketed ?? tidy);
  if (!match) return undefined;
  const [, sign, currency, innerSign, digits = "", trailingSign, suffix] = match;
  const negative = bracketed !== undefined || [sign, innerSign, trailingSign].includes("-");
  const scale = readSuffix(currency, suffix);
  return scale && { negative, digits, ...scale };
}

/** The decimal marks with which the digits make a number: none, one, or both, as for `12` and `1,234`. */
export function possibleMarks({ digits }: WrittenNumber): DecimalMark[] {
  return ([".", ","] as const).filter((mark) => SPELLINGS[mark].test(digits));
}

/** Undefined when the text is no finite number in this spelling. */
export function parseAmount(text: string, decimalMark: DecimalMark): Amount | undefined {
  const amount =
    decimalMark === "." && PLAIN_NUMBER.test(text) ? { value: Number(text) } : parseWritten(text, decimalMark);
  return Number.isFinite(amount?.value) ? amount : undefined;
}

/** Undefined also for a number with a unit. */
export function parseNumber(text: string, decimalMark: DecimalMark): number | undefined {
  const amount = parseAmount(text, decimalMark);
  return amount?.unit ? undefined : amount?.value;
}

function parseWritten(text: string, decimalMark: DecimalMark): Amount | undefined {
  const written = splitNumber(text);
  if (!written || !SPELLINGS[decimalMark].test(written.digits)) return undefined;
  const ungrouped = written.digits.replace(decimalMark === "." ? /[,' ]/g : /[.' ]/g, "");
  const value = Number(ungrouped.replace(",", ".").replace(/d/i, "e") + (written.power ? `e${written.power}` : ""));
  return { value: written.negative ? -value : value, unit: written.unit };
}
