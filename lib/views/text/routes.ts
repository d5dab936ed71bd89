import { z } from "zod";
import { formatOf } from "@/lib/contract/format-of";
import { MAX_TEXT_CHARACTERS } from "@/lib/contract/limits";
import { documentTextRecipe } from "../document/recipes";
import { textFileOf } from "../encoding";
import { limitQuery, offsetQuery } from "../paging-query";
import { openReading } from "../reading/open-reading";
import { viewRoute } from "../view-route";

export const textRoutes = [
  viewRoute({
    name: "text",
    summary: "A stretch of a text file, or of a document's text",
    query: z.object({ offset: offsetQuery, limit: limitQuery(MAX_TEXT_CHARACTERS, 200_000) }),
    async handle({ services, artifact, query }) {
      const format = formatOf(artifact);
      if (format?.view === "document" && !format.isText) {
        const { path } = await openReading(services, artifact, documentTextRecipe);
        return services.workers.run("readStretch", { path, offset: query.offset, maxCharacters: query.limit });
      }
      const file = await textFileOf(services, artifact);
      return services.workers.run("readText", { ...file, offset: query.offset, maxCharacters: query.limit });
    },
  }),
  viewRoute({
    name: "text-search",
    summary: "The lines of a text file that hold some text, in any letter case",
    query: z.object({ offset: offsetQuery, search: z.string().min(1).max(500) }),
    async handle({ services, artifact, request: { signal }, query: { offset, search } }) {
      const file = await textFileOf(services, artifact);
      const bounds = { maxCharacters: 400_000, contextCharacters: 2000 };
      return services.workers.run("searchText", { ...file, ...bounds, offset, search }, { signal });
    },
  }),
];
