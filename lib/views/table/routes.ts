import { z } from "zod";
import { fileHeaders } from "@/lib/artifacts/blobs/serve-bytes";
import { MAX_PLOTTED_COLUMNS } from "@/lib/contract/table";
import { viewRoute } from "../view-route";
import { tableIndexPath } from "./table-index-path";

const MAX_ROWS_AT_ONCE = 500;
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

export const tableRoutes = [
  viewRoute({
    name: "table",
    summary: "A table's sheets, with their columns and statistics",
    async handle({ services, artifact, request: { signal } }) {
      const indexPath = await tableIndexPath(services, artifact);
      return { sheets: await services.workers.run("readTableSheets", { indexPath }, { signal }) };
    },
  }),
  viewRoute({
    name: "table-rows",
    summary: "Rows of a sheet, by their offsets from its top",
    query: z.object({ sheet, offsets: positions(MAX_ROWS_AT_ONCE).default([]) }),
    async handle({ services, artifact, query: { sheet, offsets } }) {
      const indexPath = await tableIndexPath(services, artifact);
      // No signal: scrolling abandons these all the time, and stopping one costs its worker.
      return { rows: await services.workers.run("readTableRows", { indexPath, sheet, offsets }) };
    },
  }),
  viewRoute({
    name: "table-order",
    summary: "The offsets of the rows that pass a filter, sorted, as little-endian 32-bit integers",
    produces: [BYTES],
    query: selection.extend({ sort: position.optional(), descending: z.stringbool().default(false) }),
    async handle({ services, artifact, request: { signal }, query: { sheet, search, filters, sort, descending } }) {
      const indexPath = await tableIndexPath(services, artifact);
      const query = { sheet, search, filters, sort: sort === undefined ? undefined : { column: sort, descending } };
      const order = await services.workers.run("orderTableRows", { indexPath, ...query }, { signal });
      const bytes = new Uint8Array(order.buffer as ArrayBuffer, order.byteOffset, order.byteLength);
      return new Response(bytes, { headers: fileHeaders({ fileName: "order", contentType: BYTES }) });
    },
  }),
  viewRoute({
    name: "table-plot",
    summary: "Numeric columns as lines, thinned out so that no spike is lost",
    query: selection.extend({ x: position.optional(), y: positions(MAX_PLOTTED_COLUMNS) }),
    async handle({ services, artifact, request: { signal }, query: { sheet, search, filters, x, y } }) {
      const indexPath = await tableIndexPath(services, artifact);
      return {
        series: await services.workers.run("plotTable", { indexPath, sheet, search, filters, x, y }, { signal }),
      };
    },
  }),
];
