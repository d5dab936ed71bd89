import type { Column, ColumnStatistics, SheetLayout } from "@/lib/contract/table";
import { type Database, selectRows } from "../sql/database";
import { quoteText, trimmed } from "../sql/sql-text";
import { LOST } from "../text/text-chunks";
import { NO_VALUE } from "./cells";
import { DAY_MILLISECONDS, formatDate } from "./parse-date";
import { isData } from "./stored-cells";

const MOST_COMMON_VALUES = 5;
const COLUMNS_AT_ONCE = 500;

/** `isWhole`: all its numbers are integers, or its dates have no time. */
export type ColumnFacts = ColumnStatistics & { isWhole?: boolean; firstUnreadable?: [offset: number, text: string] };

type Described = { at: number; field: Column; facts: ColumnFacts };
type Scan = { database: Database; where: string; isLong: boolean };

/** The columns one under another, so that one statement describes them all. `parts` are their letters in the index. */
function stacked({ where, isLong }: Scan, columns: Described[], ...parts: string[]) {
  // A scan for each column is slower to plan than unnesting, and several times faster to run.
  if (isLong) {
    const scans = columns.map(
      ({ at }, place) =>
        `SELECT line, hidden, ${place} AS place, ${parts.map((part) => `${part}${at} AS ${part}`)} FROM cells WHERE ${where}`,
    );
    return `(${scans.join(" UNION ALL ")})`;
  }
  const lists = parts.map((part) => `unnest([${columns.map(({ at }) => part + at)}]) AS ${part}`);
  return `(SELECT line, hidden, unnest([${[...columns.keys()]}]) AS place, ${lists} FROM cells WHERE ${where})`;
}

async function each<Row extends unknown[]>(
  scan: Scan,
  columns: Described[],
  sql: string,
  use: (column: Described, ...row: Row) => void,
) {
  if (columns.length === 0) return;
  for (const [place, ...row] of await selectRows<[number, ...Row]>(scan.database, sql)) {
    if (columns[place]) use(columns[place], ...row);
  }
}

function countTexts(scan: Scan, columns: Described[]) {
  const sql = `WITH written AS (SELECT place, t, count(*) AS times, min(line) AS first FROM ${stacked(scan, columns, "t")} GROUP BY ALL),
    texts AS (SELECT place, ${trimmed("t")} AS text, sum(times)::INTEGER AS times, min(first) AS first FROM written GROUP BY ALL)
    SELECT place, sum(times)::INTEGER, count(*)::INTEGER,
      to_json(min_by({value: left(text, 80), count: times}, first - times * 1e8::DOUBLE, ${MOST_COMMON_VALUES}))::VARCHAR
    FROM texts WHERE text IS NOT NULL GROUP BY place`;
  return each<[number, number, string]>(scan, columns, sql, ({ facts }, count, distinct, mostCommon) =>
    Object.assign(facts, { count, distinct, mostCommon: JSON.parse(mostCommon) }),
  );
}

function sumValues(scan: Scan, columns: Described[], hasHidden: boolean) {
  const hasDates = columns.some(({ field }) => field.type === "date");
  // Squares of numbers this large overflow, which DuckDB takes for an error.
  const figures = `count(v)::INTEGER, min(v), max(v), fsum(v),
      coalesce(${hasHidden ? "fsum(v) FILTER (NOT hidden)" : "0"}, 0), coalesce(stddev_samp(CASE WHEN abs(v) < 1e140 THEN v END), 0),
      bool_and(v = trunc(v)), ${hasDates ? `bool_and(v / ${DAY_MILLISECONDS} = trunc(v / ${DAY_MILLISECONDS}))` : "false"}`;
  // Aggregates run faster with nothing to group by.
  const sql = scan.isLong
    ? columns
        .map((column, place) => `SELECT ${place}, ${figures} FROM ${stacked(scan, [column], "v")} HAVING count(v) > 0`)
        .join(" UNION ALL ")
    : `SELECT place, ${figures} FROM ${stacked(scan, columns, "v")} GROUP BY place HAVING count(v) > 0`;
  type Row = [number, number, number, number, number, number, boolean, boolean];
  return each<Row>(
    scan,
    columns,
    sql,
    ({ field, facts }, count, min, max, sum, visibleSum, deviation, isWhole, isDays) => {
      facts.count = count;
      if (field.type !== "number")
        return Object.assign(facts, { range: { min: formatDate(min), max: formatDate(max) }, isWhole: isDays });
      const largest = Math.max(-min, max);
      const moments = {
        sum,
        ...(hasHidden && { visibleSum }),
        mean: sum / count,
        ...(largest < 1e140 && { standardDeviation: deviation }),
      };
      Object.assign(facts, {
        unit: field.unit,
        range: { min, max },
        ...moments,
        isWhole: isWhole && largest <= Number.MAX_SAFE_INTEGER,
      });
    },
  );
}

async function findFirstExtremes(scan: Scan, columns: Described[]) {
  if (columns.length === 0) return;
  const asNumber = (bound: string | number = 0) =>
    typeof bound === "number" ? bound : Date.parse(bound.includes("T") ? `${bound}Z` : bound);
  const firsts = columns.flatMap(({ at, facts: { range } }) =>
    [range?.min, range?.max].map((bound) => `min(CASE WHEN v${at} = '${asNumber(bound)}'::DOUBLE THEN line END)`),
  );
  const [offsets = []] = await selectRows<number[]>(scan.database, `SELECT ${firsts} FROM cells WHERE ${scan.where}`);
  for (const [place, { facts }] of columns.entries())
    [facts.minOffset, facts.maxOffset] = [offsets[2 * place], offsets[2 * place + 1]];
}

function countUnreadable(scan: Scan, columns: Described[]) {
  const sql = `SELECT place, count(*)::INTEGER, min(line), left(trim(arg_min(t, line)), 40) FROM ${stacked(scan, columns, "t", "v")}
    WHERE v IS NULL AND NOT regexp_matches(${trimmed("t")}, ${quoteText(NO_VALUE.source)}, 'i') GROUP BY place`;
  return each<[number, number, string]>(scan, columns, sql, ({ facts }, unreadable, ...firstUnreadable) =>
    Object.assign(facts, { unreadable, firstUnreadable }),
  );
}

function sumByUnit(scan: Scan, columns: Described[]) {
  const sql = `SELECT place, u, fsum(v) FROM ${stacked(scan, columns, "u", "v")} WHERE v IS NOT NULL GROUP BY ALL ORDER BY min(line)`;
  return each<[string, number]>(scan, columns, sql, ({ facts }, unit, sum) => {
    facts.sumsByUnit = [...(facts.sumsByUnit ?? []), { unit, sum }];
  });
}

function countDamaged(scan: Scan, columns: Described[]) {
  const sql = `SELECT place, count(*) FILTER (t <> '')::INTEGER, count(*) FILTER (contains(t, '${LOST}'))::INTEGER AS damaged
    FROM ${stacked(scan, columns, "t")} GROUP BY place HAVING damaged > 0`;
  return each<[number, number]>(scan, columns, sql, ({ facts }, count, damaged) =>
    Object.assign(facts, { count, damaged }),
  );
}

/** Statistics over the rows of data that meet `condition`. */
export async function describeColumns(database: Database, layout: SheetLayout, condition = "true") {
  const scan = {
    database,
    where: `${isData(layout)} AND ${condition}`,
    isLong: layout.rows > 100 * layout.columns ** 2,
  };
  const counts = `SELECT count(*)::INTEGER, count(*) FILTER (hidden)::INTEGER FROM cells WHERE ${scan.where}`;
  const [[dataRows, hiddenRows] = [0, 0]] = await selectRows<[number, number]>(database, counts);
  const all = layout.fields.map(
    (field, at): Described => ({ at, field, facts: { name: field.name, type: field.type, count: 0, missing: 0 } }),
  );
  for (let start = 0; start < all.length && dataRows > 0; start += COLUMNS_AT_ONCE) {
    const batch = all.slice(start, start + COLUMNS_AT_ONCE);
    if (layout.isLossy) await countDamaged(scan, batch);
    const whole = batch.filter(({ facts }) => !facts.damaged);
    const typed = whole.filter(({ field }) => field.type !== "text");
    const amounts = whole.filter(({ field }) => field.type === "text" && field.amounts);
    await countTexts(
      scan,
      whole.filter(({ field }) => field.type === "text"),
    );
    await sumByUnit(scan, amounts);
    for (const alike of Map.groupBy(typed, ({ field }) => field.type).values())
      await sumValues(scan, alike, hiddenRows > 0);
    await findFirstExtremes(
      scan,
      typed.filter(({ facts }) => facts.range),
    );
    await countUnreadable(
      scan,
      typed.filter(({ facts }) => facts.count < dataRows),
    );
  }
  for (const { facts } of all) facts.missing = dataRows - facts.count - (facts.unreadable ?? 0);
  return { dataRows, hiddenRows, columns: all.map(({ facts }) => facts) };
}

export const toStatistics = ({ isWhole: _, firstUnreadable: __, ...statistics }: ColumnFacts): ColumnStatistics =>
  statistics;
