export type Quantity = {
  /** The words that may stand before and after its number, as regular expressions. */
  before: string;
  after?: string;
  /** Each unit's spellings, as a regular expression, and its size in the unit of the result. */
  units?: Record<string, number>;
  min: number;
  max: number;
};

export const metres = {
  "mm|millimet(?:re|er)s?": 0.001,
  "cm|centimet(?:re|er)s?": 0.01,
  "m|met(?:re|er)s?": 1,
  "ft|feet|foot": 0.3048,
  "inch(?:es)?": 0.0254,
};

/** A number from the call's parameters, or else from a phrase such as "height 5 m" or "5 m tall". */
export function readQuantity(name: string, quantity: Quantity, params: Record<string, unknown>, text: string) {
  const given = params[name];
  const value = given === undefined ? findInText(quantity, text) : Number(given);
  if (value === undefined || (value >= quantity.min && value <= quantity.max)) return value;
  throw new Error(`${name} must be a number from ${quantity.min} to ${quantity.max}, not ${given ?? value}.`);
}

function findInText({ before, after, units = {} }: Quantity, text: string) {
  const amount = `(-?\\d+(?:[.,]\\d+)?)\\s*(${Object.keys(units).join("|")})?`;
  const phrases = [`\\b(?:${before})\\s*(?:of|is|at|[=:])?\\s*${amount}(?![a-z\\d])`];
  if (after) phrases.push(`${amount}[\\s-]*(?:${after})\\b`);
  const [, number, unit = ""] = phrases.map((phrase) => new RegExp(phrase, "i").exec(text)).find(Boolean) ?? [];
  const [, size = 1] = Object.entries(units).find(([names]) => new RegExp(`^(?:${names})$`, "i").test(unit)) ?? [];
  return number ? Number(number.replace(",", ".")) * size : undefined;
}
