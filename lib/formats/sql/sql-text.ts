// Apart from database.ts, so that the server can build SQL without loading DuckDB.

export const quoteName = (name: string) => `"${name.replaceAll('"', '""')}"`;
export const quoteText = (text: string) => `'${text.replaceAll("'", "''").replaceAll("\0", "")}'`;

/** A text without the space around it, or NULL. */
export const trimmed = (text: string) => `nullif(trim(${text}, ' \t\r\n\u00a0\u3000'), '')`;

/** SQL's names ignore letter case, so a second `x` or `X` becomes `X_2`. */
export function distinctNames(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((given) => {
    const wanted = given.replaceAll("\0", "").toWellFormed() || "unnamed";
    let name = wanted;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${wanted}_${copy}`;
    taken.add(name.toLowerCase());
    return name;
  });
}
