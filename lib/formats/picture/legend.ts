import type { MeshVariable, Range } from "@/lib/contract/mesh";
import { type ColorMap, isConstant, stopsOf } from "./color-maps";
import { formatNumber, formatTicks } from "./format-number";

export type LegendText = { title: string; stops: string[]; ticks: string[]; range?: Range };

export function describeLegend(
  { name, group, part }: MeshVariable,
  range: Range | undefined,
  colorMap: ColorMap,
): LegendText {
  const title = group ? `${group} · ${part}` : name;
  if (!range) return { title, stops: [], ticks: ["No values at this step"] };
  if (isConstant(range)) return { title, stops: [], ticks: [`Constant: ${formatNumber(range.min)}`] };
  return { title, stops: stopsOf(colorMap), ticks: formatTicks(range), range };
}

/** A difference is coloured alike on both sides of zero. */
export function aroundZero({ min, max }: Range): Range {
  const reach = Math.max(Math.abs(min), Math.abs(max));
  return { min: -reach, max: reach };
}
