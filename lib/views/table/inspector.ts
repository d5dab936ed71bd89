import { isTable } from "@/lib/contract/document-types";
import type { Inspector } from "../inspector";
import { tableIndexPath } from "./table-index-path";

const DEFAULT_ROWS = 20;

export const tableInspector: Inspector = {
  accepts: isTable,
  async inspect(artifact, { limit = DEFAULT_ROWS, ...selectors }, { services, signal }) {
    const indexPath = await tableIndexPath(services, artifact);
    const summary = await services.workers.run("summarizeTable", { ...selectors, indexPath, limit }, { signal });
    return { format: "table", ...summary };
  },
};
