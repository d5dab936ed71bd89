import { z } from "zod";
import { AppError } from "@/lib/errors";
import type { DocumentSummary } from "@/lib/formats/office/write-document-text";
import { limitQuery, offsetQuery } from "../paging-query";
import { viewRoute } from "../view-route";
import { viewOf } from "../views";
import { whenRendered } from "../when-rendered";
import { withOcr } from "./open-reading";

export const readingRoute = viewRoute({
  name: "reading",
  summary: "What was read from a document, a PDF or a picture: its notes, and parts of about `limit` characters in all",
  query: z.object({ offset: offsetQuery, limit: limitQuery(1_000_000, 100_000) }),
  handle({ services, artifact, query }) {
    const recipe = viewOf(artifact)?.textRecipe?.(services, artifact);
    if (!recipe) throw new AppError("not_found", "Files of this format are not read as documents.");
    return whenRendered({ services, artifact }, recipe, async (base) => {
      const { path, summary, ocrProgress } = await withOcr(services, artifact, base, 300);
      const { unit, pages, notes, comments, attachments }: Partial<DocumentSummary> = summary;
      const listed = await services.workers.run("listParts", {
        path,
        offset: query.offset,
        maxCharacters: query.limit,
      });
      return {
        unit,
        pages,
        notes,
        comments,
        attachments,
        ocrProgress,
        hasScans: !!base.summary.scans?.length,
        ...listed,
      };
    });
  },
});
