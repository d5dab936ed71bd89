import type { TextSummary } from "./text-parts";

const MAX_RANGES = 20;

/** `page 2` or `pages 2, 5–7`, from numbers in rising order. */
export function namePages(pages: number[], unit = "page"): string {
  const ranges: [first: number, last: number][] = [];
  for (const page of pages) {
    const range = ranges.at(-1);
    if (range && range[1] + 1 >= page) range[1] = page;
    else ranges.push([page, page]);
  }
  const named = ranges.slice(0, MAX_RANGES).map(([first, last]) => (first === last ? first : `${first}–${last}`));
  return `${unit}${pages.length > 1 ? "s" : ""} ${named.join(", ")}${ranges.length > MAX_RANGES ? " and more" : ""}`;
}

/** The pages or figures that OCR reads, or the one picture that a file is. */
export const nameScans = (
  numbers: number[],
  { unit, scansAreFigures }: Pick<TextSummary, "unit" | "scansAreFigures">,
) => (unit || scansAreFigures ? namePages(numbers, scansAreFigures ? "figure" : "page") : "this picture");
