import type { Sheet } from "@/lib/contract/table";
import { quoteName } from "@/lib/formats/sql/sql-text";

export const measures = { sum: "Sum", avg: "Mean", min: "Lowest", max: "Highest" };

/** `by` is the SQL of a key. Without a column in `of`, rows are only counted. */
export type Grouping = { by: string; measure: keyof typeof measures; of: string };

/** What rows can be grouped by: each column, and a date also by its month and year. */
export function groupKeys({ fields, statistics }: Sheet): { label: string; sql: string }[] {
  const filled = fields.filter((_, at) => statistics[at]?.count).slice(0, 200);
  return filled.flatMap(({ name, type }) => {
    const whole = { label: name, sql: quoteName(name) };
    if (type !== "date") return whole;
    const by = (period: string, format: string) => ({
      label: `${name}, by ${period}`,
      sql: `strftime(${whole.sql}, '${format}') AS ${quoteName(`${name} (${period})`)}`,
    });
    return [by("month", "%Y-%m"), by("year", "%Y"), whole];
  });
}

export function groupSql({ by, measure, of }: Grouping): string {
  const measured = of ? `, ${measure}(${quoteName(of)}) AS ${quoteName(`${measures[measure]} of ${of}`)}` : "";
  return `SELECT ${by}, count(*) AS "Rows"${measured}\nFROM data GROUP BY 1 ORDER BY 1`;
}
