// What Excel's number formats, such as `"$"#,##0.00` or `d.m.yy`, say about a value. ECMA-376 part 1, 18.8.31.

/** `code` is an identifier, such as a postal code with leading zeros: only its text has a meaning. */
export type FormatKind = "general" | "number" | "code" | "date" | "time";

const MAX_REMEMBERED = 10_000;

export function kindOfFormat(format: string): FormatKind {
  if (/^(general|@|)$/i.test(format)) return "general";
  const symbols = format.slice(0, 255).replace(/general|"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]/gi, "");
  if (/[dy]|mmm/i.test(symbols)) return "date";
  if (/[hs]|\[m+\]/i.test(symbols)) return "time";
  return /^0{3,}$|[0#]-[0#]/.test(format.replace(/[\\"]/g, "")) ? "code" : "number";
}

const units = new Map<string, string | undefined>();

/** The currency or the word that a format puts beside its number. */
export function unitOfFormat(format: string): string | undefined {
  if (units.has(format)) return units.get(format);
  if (units.size > MAX_REMEMBERED) units.clear();
  const [positive = ""] = format.replace(/[_*]./g, "").split(";");
  const pieces = positive.matchAll(/\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|"([^"]*)"|\\(.)|(\p{Sc})/gu);
  let literal = [...pieces].map((match) => match.slice(1).join("")).join("");
  // A comma after the digits shows thousands, and the word after it names that scale. The value is not scaled.
  if (/[0#],+(?![0#,])/.test(positive))
    literal = literal.replace(/\p{L}+\.?/gu, (word) => (/^[A-Z]{3}$/.test(word) ? word : ""));
  const unit =
    literal
      .normalize("NFKC")
      .replace(/[-+()▲△▼]/g, "")
      .trim()
      .slice(0, 20) || undefined;
  units.set(format, unit);
  return unit;
}
