import { z } from "zod";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import { limitQuery, offsetQuery } from "../paging-query";
import { viewRoute } from "../view-route";

export const archiveRoutes = [
  viewRoute({
    name: "archive",
    summary: "The entries of a ZIP archive",
    query: z.object({ offset: offsetQuery, limit: limitQuery(1000, 500), search: z.string().max(500).optional() }),
    async handle({ services, artifact, query: { offset, limit, search } }) {
      return services.workers.run("listArchive", {
        path: await localPathOf(services, artifact),
        offset,
        limit,
        search,
      });
    },
  }),
];
