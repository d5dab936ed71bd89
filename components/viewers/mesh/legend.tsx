import type { LegendText } from "@/lib/formats/picture/legend";
import { StageCard } from "../parts/viewer-layout";

const gradientOf = (stops: string[]) => ({ background: `linear-gradient(90deg, ${stops})` });

export function Legend({ title, stops, ticks }: LegendText) {
  return (
    <StageCard corner="bottom-left" role="group" aria-label="Legend" className="pointer-events-none w-52">
      <p className="truncate font-medium">{title}</p>
      {stops.length > 0 && <div className="my-1 h-2 rounded-xs" style={gradientOf(stops)} />}
      <p className="flex justify-between gap-2 text-[0.6875rem] text-muted tabular-nums">
        {ticks.map((tick, at) => (
          <span key={at}>{tick}</span>
        ))}
      </p>
    </StageCard>
  );
}

/** One line under the stage, where a card would cover the model. */
export function LegendLine({ title, stops, ticks }: LegendText) {
  return (
    <fieldset
      aria-label="Legend"
      className="flex min-w-0 shrink-0 items-center gap-2 whitespace-nowrap bg-sunken px-3 py-1 text-[0.6875rem] text-muted tabular-nums"
    >
      <span className="flex-1 truncate font-medium text-ink">{title}</span>
      {ticks[0]}
      {stops.length > 0 && <span className="h-2 w-1/4 rounded-xs" style={gradientOf(stops)} />}
      {ticks[2]}
    </fieldset>
  );
}
