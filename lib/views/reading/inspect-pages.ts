import { AppError } from "@/lib/errors";
import type { TextSummary } from "@/lib/formats/text/text-parts";
import type { ViewContext } from "../inspector";
import type { Reading } from "./open-reading";

export const MAX_INSPECTED_CHARACTERS = 20_000;

export type PageSelectors = { page?: number; offset?: number; search?: string };

export function requirePage({ pages = 0, unit = "page" }: TextSummary, page = 1) {
  if (page > pages)
    throw new AppError("invalid_request", `There is no ${unit} ${page}: this file ends at ${unit} ${pages}.`);
}

/** What `inspect_artifact` gives of a text in pages or slides. */
export async function inspectPages(
  { path, summary }: Reading<TextSummary>,
  { page, offset, search }: PageSelectors,
  { services: { workers }, signal }: ViewContext,
) {
  if (page) requirePage(summary, page);
  const about = { notes: summary.notes.length > 0 ? summary.notes : undefined, pages: summary.pages };
  if (search?.trim()) return { ...about, ...(await workers.run("searchPages", { path, search, page }, { signal })) };
  const request = { path, page, offset, maxCharacters: MAX_INSPECTED_CHARACTERS };
  const { texts, next } = await workers.run("readPages", request, { signal });
  const unit = summary.unit === "slide" ? "Slide" : "Page";
  const labelled = texts
    .filter(({ text }) => text)
    .map((one) => (texts.length > 1 ? `[${unit} ${one.page}]\n${one.text}` : one.text));
  const isBlank = summary.unit && labelled.length === 0 && !offset;
  const notes = isBlank
    ? [`No text was found here. render_view shows a ${summary.unit}.`, ...summary.notes]
    : about.notes;
  return {
    ...about,
    notes,
    page,
    text: labelled.join("\n\n"),
    nextPage: next?.page,
    nextOffset: next?.offset || undefined,
  };
}
