import { useState } from "react";
import { Select } from "@/components/ui/input";

export function PeriodSelect({ days, onChange }: { days: number; onChange(days: number): void }) {
  return (
    <Select aria-label="Period" value={days} onChange={(event) => onChange(Number(event.target.value))}>
      {[7, 30, 90, 365].map((period) => (
        <option key={period} value={period}>
          Last {period} days
        </option>
      ))}
    </Select>
  );
}

const formatDay = (day: string) =>
  new Date(day).toLocaleDateString(undefined, { month: "short", day: "numeric", timeZone: "UTC" });

type Props = { label: string; days: number; values: [day: string, value: number][]; format(value: number): string };

/** A bar for each of the last `days` UTC days. The caption reads out the one under the pointer, or today's. */
export function DayChart({ label, days, values, format }: Props) {
  const [pointed, setPointed] = useState<string>();
  const byDay = new Map(values);
  const axis = Array.from({ length: days }, (_, index) =>
    new Date(Date.now() - (days - 1 - index) * 86_400_000).toISOString().slice(0, 10),
  );
  const [first = "", last = ""] = [axis[0], axis.at(-1)];
  const highest = Math.max(0, ...byDay.values());
  const shown = pointed ?? last;
  const reading = byDay.get(shown);
  return (
    <figure className="card relative min-w-0 p-4">
      <figcaption className="mb-6 flex justify-between gap-4 text-[0.8125rem]">
        <span className="font-medium">{label}</span>
        <span className="text-muted">
          {formatDay(shown)}: {reading === undefined ? "none recorded" : format(reading)}
        </span>
      </figcaption>
      <div aria-hidden className="text-[0.6875rem] text-muted">
        <div className="relative flex h-36 border-y border-b-line-strong" onPointerLeave={() => setPointed(undefined)}>
          <span className="absolute bottom-full">{format(highest)}</span>
          {axis.map((day) => (
            <div
              key={day}
              className="flex min-w-0 flex-1 items-end justify-center hover:bg-sunken"
              onPointerEnter={() => setPointed(day)}
            >
              <div
                className="w-4/5 rounded-t-xs bg-accent"
                style={{ height: `${(100 * (byDay.get(day) ?? 0)) / (highest || 1)}%` }}
              />
            </div>
          ))}
        </div>
        <div className="mt-1 flex justify-between">
          <span>{formatDay(first)}</span>
          <span>{formatDay(last)}</span>
        </div>
      </div>
      <ul className="sr-only">
        {values.map(([day, value]) => (
          <li key={day}>
            {formatDay(day)}: {format(value)}
          </li>
        ))}
      </ul>
    </figure>
  );
}
