import type { Range } from "@/lib/contract/mesh";

export function formatNumber(value: number | null | undefined, digits = 6): string {
  if (value === null || value === undefined || Number.isNaN(value)) return "not defined";
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  return size !== 0 && (size < 1e-3 || size >= 1e6) ? rounded.toExponential().replace("+", "") : String(rounded);
}

/** Evenly spaced values from the lowest to the highest, with enough digits to tell them apart. */
export function formatTicks({ min, max }: Range, count = 3): string[] {
  const closeness = Math.max(Math.abs(min), Math.abs(max)) / Math.abs(max - min) || 1;
  const digits = Math.min(9, 4 + Math.max(0, Math.floor(Math.log10(closeness))));
  const shares = Array.from({ length: count }, (_, at) => at / (count - 1));
  return shares.map((share) => formatNumber(min * (1 - share) + max * share, digits));
}
