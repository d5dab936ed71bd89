import { hasFormat } from "@/lib/contract/format-of";
import { AppError } from "@/lib/errors";
import { defineInspector } from "../inspector";
import { inspectPages, MAX_INSPECTED_CHARACTERS } from "../reading/inspect-pages";
import { openReading } from "../reading/open-reading";
import { offset, page, search } from "../selectors";
import { documentTextRecipe } from "./recipes";

export const FIGURES_NOTE = "Pictures are not described in the text. Give render_view a `figure` number to see one.";
export const HTML_NOTE = 'This is the page\'s text. Give inspect_artifact `readAs: "text"` for its source.';

export const documentInspector = defineInspector({
  selectors: { offset, search, page },
  async inspect(artifact, selectors, context) {
    const { services, signal } = context;
    const { path, summary } = await openReading(services, artifact, documentTextRecipe);
    const { title, figures, attachments } = summary;
    const notes = [
      ...summary.notes,
      ...(figures ? [FIGURES_NOTE] : []),
      ...(hasFormat(artifact, "html") ? [HTML_NOTE] : []),
    ];
    const about = { format: "text", notes: notes.length > 0 ? notes : undefined, title, figures: figures || undefined };
    if (summary.unit)
      return { ...about, ...(await inspectPages({ path, summary: { ...summary, notes } }, selectors, context)) };

    const { offset, search, page = 1 } = selectors;
    if (page > 1) throw new AppError("invalid_request", "This document has no fixed pages. Use `offset` or `search`.");
    const found = search?.trim()
      ? await services.workers.run("searchStretches", { path, search, offset }, { signal })
      : await services.workers.run(
          "readStretch",
          { path, offset, maxCharacters: MAX_INSPECTED_CHARACTERS },
          { signal },
        );
    return { ...about, attachments, ...found };
  },
});
