export type Scale = {
  min: number;
  max: number;
  ticks: { value: number; label: string }[];
};

const SECOND = 1000;
const DAY = 86_400 * SECOND;
const TIME_STEPS = [1, 5, 15, 30, 60, 300, 900, 1800, 3600, 10_800, 21_600, 43_200].map((seconds) => seconds * SECOND);

/** Up to six significant digits, or as many as it takes to show a difference of `step`. */
export function formatPlotNumber(value: number, step?: number): string {
  if (value === 0) return "0";
  const magnitude = Math.floor(Math.log10(Math.abs(value)));
  const digits = step ? Math.min(15, Math.max(1, magnitude - Math.floor(Math.log10(step)) + 1)) : 6;
  const rounded = Number(value.toPrecision(digits));
  return magnitude >= 7 || magnitude < -4 ? rounded.toExponential().replace("e+", "e") : String(rounded);
}

export function formatPlotDate(milliseconds: number): string {
  return new Date(milliseconds).toISOString().slice(0, 19).replace("T", " ").replace(" 00:00:00", "");
}

/** An axis over the values with about `count` round ticks. Equal values get room around them. */
export function makeScale(values: number[], count: number, isDate = false): Scale {
  const low = values.reduce((a, b) => Math.min(a, b), values[0] ?? 0);
  const high = values.reduce((a, b) => Math.max(a, b), low);
  const isFlat = high - low <= Math.abs(high) * 1e-13;
  const room = isFlat ? (isDate ? DAY : Math.abs(high) / 10 || 1) : 0;
  const [min, max] = [low - room, high + room];

  const rough = (max - min) / count;
  const step = isDate ? (TIME_STEPS.find((step) => step >= rough) ?? roundStep(rough / DAY) * DAY) : roundStep(rough);
  const first = Math.ceil(min / step);
  const ticks = Array.from({ length: Math.floor(max / step) - first + 1 }, (_, index) => {
    const value = (first + index) * step;
    if (!isDate) return { value, label: formatPlotNumber(value, step) };
    const date = formatPlotDate(value);
    return { value, label: step >= DAY || date.length === 10 ? date : date.slice(11, step < 60 * SECOND ? 19 : 16) };
  });
  return { min, max, ticks };
}

function roundStep(rough: number): number {
  const power = 10 ** Math.floor(Math.log10(rough));
  return power * ([1, 2, 5].find((multiple) => multiple * power * 1.3 >= rough) ?? 10);
}
