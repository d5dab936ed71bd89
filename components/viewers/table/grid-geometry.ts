import type { Column } from "@/lib/contract/table";
import type { ShownRow } from "./use-rows";

export const ROW_HEIGHT = 28;
/** Firefox cannot lay out a box taller than about 17.8 million pixels. Past this, a pixel of scroll moves further. */
const MAX_BODY_HEIGHT = 15_000_000;
const CHARACTER_WIDTH = 7.8;

export type GridColumn = { index: number; field: Column; left: number; width: number };

/** Which of `count` rows a view of `viewHeight` shows, and where to draw them. */
export function rowWindow(count: number, viewHeight: number, scrollTop: number) {
  const fullHeight = count * ROW_HEIGHT;
  const bodyHeight = Math.min(fullHeight, MAX_BODY_HEIGHT);
  const stretch = fullHeight > bodyHeight ? (fullHeight - viewHeight) / (bodyHeight - viewHeight) : 1;
  const top = scrollTop * stretch;
  return {
    bodyHeight,
    first: Math.floor(top / ROW_HEIGHT),
    end: Math.min(count, Math.ceil((top + viewHeight) / ROW_HEIGHT)),
    topOf: (row: number) => row * ROW_HEIGHT - top + scrollTop,
    /** The nearest scroll position that shows the whole row. */
    scrollTopFor: (row: number) => clamp(top, (row + 1) * ROW_HEIGHT - viewHeight, row * ROW_HEIGHT) / stretch,
  };
}

/** Side by side from `start`, each wide enough for its name and the sample, within reason. */
export function layOutColumns(fields: Column[], sample: ShownRow[], start: number): GridColumn[] {
  let left = start;
  return fields.map((field, index) => {
    const longest = Math.max(
      field.name.length + (field.hidden ? 5 : 2),
      ...sample.map((row) => row.texts[index]?.length ?? 0),
    );
    const width = clamp(Math.ceil(longest * CHARACTER_WIDTH) + 24, 96, 340);
    left += width;
    return { index, field, left: left - width, width };
  });
}

export function clamp(value: number, min: number, max: number): number {
  return Math.max(min, Math.min(max, value));
}
