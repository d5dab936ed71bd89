import type { ChoiceList } from "@/lib/contract/tool-form";

type Part = { id: number; name?: string };
type Table = { name: string; columns: { name: string; type: string }[]; moreColumns?: number };

/** What a form reads from `inspect_artifact`'s overview of a file. */
export type Overview = {
  format?: string;
  tables?: Table[];
  sheets?: { name: string }[];
  header?: string[];
  variables?: Record<string, string[]>;
  derivedVariables?: Record<string, string[]>;
  arrays?: { name: string }[];
  blocks?: Part[];
  parts?: Part[];
  storeys?: { name: string | null }[];
  productsByType?: Record<string, number>;
  entries?: { name: string; isFolder: boolean }[];
  nextOffset?: number | null;
  truncated?: unknown;
};

export type Choice = string | number;

/** A list is absent where it is unknown or incomplete, and its field is then typed. */
export type Choices = Partial<Record<ChoiceList, Choice[]>>;

const NUMBER_TYPE = /INT|DOUBLE|FLOAT|DECIMAL/;

export const choicesOfColumns = (columns: Table["columns"]): Choices => ({
  columns: columns.map(({ name }) => name),
  numbers: columns.flatMap(({ name, type }) => (NUMBER_TYPE.test(type) ? name : [])),
});

export function choicesOf(overview: Overview, tableName?: unknown): Choices {
  const { format, tables, sheets, header, variables, derivedVariables, arrays, blocks, parts, entries } = overview;
  const table = tables?.find(({ name }) => name === tableName) ?? tables?.[0];
  const listed = table?.moreColumns ? undefined : table?.columns;
  // The header is that of the first sheet.
  const isFirst = !tableName || tableName === sheets?.[0]?.name;
  const columns = !table && isFirst ? header : undefined;
  const named = [variables, derivedVariables].flatMap((byLocation) => Object.values(byLocation ?? {}).flat());
  const isWhole = !overview.truncated && !overview.nextOffset;
  return {
    tables: (tables ?? sheets)?.map(({ name }) => name),
    ...(format === "table" && (listed ? choicesOfColumns(listed) : { columns, numbers: columns })),
    ...(isWhole && {
      variables: [...new Set([...named, ...(arrays ?? []).map(({ name }) => name)])],
      blocks: (blocks ?? parts)?.map(({ id, name }) => name || id),
      entries: entries?.flatMap(({ name, isFolder }) => (isFolder ? [] : name)),
    }),
    storeys: overview.storeys?.flatMap(({ name }) => name ?? []),
    types: overview.productsByType && Object.keys(overview.productsByType),
  };
}

/** The columns of pasted rows, or of records that a model gave. */
export function choicesOfRows(rows: unknown): Choices {
  const [first] = Array.isArray(rows) ? rows : [];
  if (!first) return {};
  const columns = (Array.isArray(first) ? first.map(String) : Object.keys(first)).filter(Boolean);
  return { columns, numbers: columns };
}
