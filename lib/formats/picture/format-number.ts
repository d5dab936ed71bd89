import type { Range } from "@/lib/contract/mesh";

export function formatNumber(value: number | null | undefined, digits = 6): string {
  if (value === null || value === undefined || Number.isNaN(value)) return "not defined";
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  return size !== 0 && (size < 1e-3 || size >= 1e6) ? rounded.toExponential().replace("+", "") : String(rounded);
}

/** The lowest value, the middle and the highest, with enough digits to tell them apart. */
export function formatTicks({ min, max }: Range): string[] {
  const closeness = Math.max(Math.abs(min), Math.abs(max)) / Math.abs(max - min) || 1;
  const digits = Math.min(9, 4 + Math.max(0, Math.floor(Math.log10(closeness))));
  return [min, min / 2 + max / 2, max].map((value) => formatNumber(value, digits));
}

/** Up to six round values within the range, all written with one power of ten. `share` is how far along each lies. */
export function roundTicks({ min, max }: Range): { share: number; label: string }[] {
  const [low, span] = [Math.min(min, max), Math.abs(max - min)];
  const decade = 10 ** Math.floor(Math.log10(span / 5));
  const step = decade * ([1, 2, 2.5, 5].find((multiple) => span / (multiple * decade) < 5.5) ?? 10);
  const largest = Math.max(Math.abs(min), Math.abs(max));
  const power = largest < 1e-3 || largest >= 1e6 ? Math.floor(Math.log10(largest)) : 0;
  const first = Math.ceil(low / step - 1e-6);
  return Array.from({ length: 6 }, (_, at) => (first + at) * step)
    .filter((value) => value - low <= span * (1 + 1e-6))
    .map((value) => ({
      share: (value - min) / (max - min),
      label: `${Number((value / 10 ** power).toPrecision(12))}${power && value ? `e${power}` : ""}`,
    }));
}
