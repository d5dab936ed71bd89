import { z } from "zod";
import type { Artifact } from "@/lib/artifacts/artifact";
import { fileHeaders } from "@/lib/artifacts/blobs/serve-bytes";
import { exactValue, isStyled, MAX_PLOTTED_COLUMNS, MAX_SQL_CHARACTERS } from "@/lib/contract/table";
import type { IndexedSheet } from "@/lib/formats/table/stored-cells";
import { withScratchFile } from "@/lib/platform/scratch";
import type { Services } from "@/lib/platform/services";
import { viewRoute } from "../view-route";
import { openTable } from "./open-table";
import { notesForQueries } from "./tables";

const MAX_ROWS_AT_ONCE = 500;
const QUERY_LIMITS = { seconds: 20, page: { rows: 1000, characters: 1_000_000 } };
const BYTES = "application/octet-stream";

const position = z.coerce.number().int().min(0);
const positions = (max: number) =>
  z
    .string()
    .regex(/^(\d{1,9}(,\d{1,9})*)?$/, "Give whole numbers with commas between them")
    .transform((list) => (list ? list.split(",").map(Number) : []))
    .pipe(z.array(z.number()).max(max));

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

const sheet = position.default(0).describe("An index into the sheets.");
const selection = z.object({
  sheet,
  search: z.string().max(500).optional().describe("Text that some cell of the row holds."),
  filters: z
    .string()
    .transform(parseJson)
    .pipe(z.record(z.string().regex(/^\d+$/), z.string().max(500)))
    .optional()
    .describe('Tests by column index, in JSON: `{"2": "> 10"}`.'),
});

async function withSheet<Result>(
  { services, artifact, query }: { services: Services; artifact: Artifact; query: { sheet: number } },
  use: (source: Required<IndexedSheet>) => Promise<Result>,
) {
  const source = await (await openTable(services, artifact)).openSheet(query.sheet);
  return withScratchFile(services, (spillPath) => use({ ...source, spillPath }));
}

export const tableRoutes = [
  viewRoute({
    name: "table",
    summary: "A table's sheets, with their columns and statistics",
    handle: async ({ services, artifact }) => ({ sheets: (await openTable(services, artifact)).sheets }),
  }),
  viewRoute({
    name: "table-rows",
    summary:
      "Rows of a sheet by their offsets from its top, with the text that a number format shows, and which are hidden",
    query: z.object({ sheet, offsets: positions(MAX_ROWS_AT_ONCE).default([]) }),
    async handle({ services, artifact, query: { sheet, offsets } }) {
      const source = await (await openTable(services, artifact)).openSheet(sheet);
      // No signal: scrolling abandons these all the time, and stopping one costs its worker.
      const rows = await services.workers.run("readTableRows", { ...source, offsets });
      return {
        rows: rows.map(({ cells }) => cells.map(exactValue)),
        shown: rows.map(({ cells }) =>
          cells.some(isStyled) ? cells.map((cell) => (isStyled(cell) ? cell.text : null)) : [],
        ),
        hidden: rows.map(({ hidden }) => hidden === true),
      };
    },
  }),
  viewRoute({
    name: "table-order",
    summary: "The offsets of the rows that pass a filter, sorted, as little-endian 32-bit integers",
    produces: [BYTES],
    query: selection.extend({ sort: position.optional(), descending: z.stringbool().default(false) }),
    async handle(context) {
      const { services, request, query } = context;
      const { search, filters, descending } = query;
      const sort = query.sort === undefined ? undefined : { column: query.sort, descending };
      const order = await withSheet(context, (source) =>
        services.workers.run("orderTableRows", { ...source, search, filters, sort }, { signal: request.signal }),
      );
      const bytes = new Uint8Array(order.buffer as ArrayBuffer, order.byteOffset, order.byteLength);
      return new Response(bytes, { headers: fileHeaders({ fileName: "order", contentType: BYTES }) });
    },
  }),
  viewRoute({
    name: "table-plot",
    summary: "Numeric columns as lines, thinned out so that no spike is lost",
    query: selection.extend({ x: position.optional(), y: positions(MAX_PLOTTED_COLUMNS) }),
    async handle(context) {
      const { services, request, query } = context;
      const { search, filters, x, y } = query;
      const series = await withSheet(context, (source) =>
        services.workers.run("plotTable", { ...source, search, filters, x, y }, { signal: request.signal }),
      );
      return { series };
    },
  }),
  viewRoute({
    name: "table-query",
    summary: "The first rows of one SELECT over the table `data`, which holds the rows of a sheet that pass a filter",
    query: selection.extend({ sql: z.string().trim().min(1).max(MAX_SQL_CHARACTERS) }),
    handle: (context) =>
      withSheet(context, ({ sheet, indexPath, spillPath }) => {
        const { sql, search, filters } = context.query;
        const data = {
          as: "data",
          parquetPath: indexPath,
          sheet,
          filter: { search, filters },
          notes: notesForQueries(sheet),
        };
        const query = { ...QUERY_LIMITS, sql, sources: [data], spillPath };
        return context.services.workers.run("queryData", query, { signal: context.request.signal });
      }),
  }),
];
