import { useMemo, useState } from "react";
import { Select } from "@/components/ui/input";
import { errorMessage } from "@/lib/client/api";
import type { MeshSummary } from "@/lib/contract/mesh";
import { formatNumber } from "@/lib/formats/picture/format-number";
import { LinePlot } from "../parts/line-plot";
import type { ViewerProps } from "../viewer";
import type { MeshClient } from "./mesh-client";
import { placeName } from "./probe-card";
import { SaveCsvButton } from "./save-csv-button";
import { useLatest } from "./use-latest";
import type { Probe } from "./use-probe";

type HistoryPanelProps = Pick<ViewerProps, "artifact"> & {
  client: MeshClient;
  summary: MeshSummary;
  probe?: Probe;
  step: number;
  onStep(step: number): void;
};

/** Plots the probed place or a global variable, whichever was chosen last. */
export function HistoryPanel({ artifact, client, summary, probe, step, onStep }: HistoryPanelProps) {
  const globals = summary.variables.filter(({ location }) => location === "global");
  const [choice, setChoice] = useState<{ name?: string; over?: Probe["picked"] }>({ name: globals[0]?.name });
  const probed = probe?.query.variable;
  const probeLabel = probed && (probe.result ? `${probed} at ${placeName(probe.result)}` : probed);
  const global = probed && choice.over !== probe.picked ? undefined : choice.name;
  const loaded = useLatest(global && `${client.minus} ${global}`, () =>
    client.probe({ variable: global, location: "global", index: 0 }),
  );
  const label = global ?? probeLabel;
  const { values } = (global ? loaded.current : probed && probe.result) || {};
  const error = global ? loaded.error : probe?.error;

  const series = useMemo(() => {
    const points = summary.times.map((time, at): [number, number] => [time, values?.[at] ?? NaN]);
    return [{ name: label ?? "", points }];
  }, [summary, values, label]);

  return (
    <section aria-label="History" className="flex min-h-0 flex-1 flex-col gap-1 bg-surface px-3 py-2 text-xs">
      {label && (
        <div className="flex items-center gap-2">
          <Select
            aria-label="Plotted value"
            value={global ?? ""}
            onChange={({ target }) =>
              setChoice(target.value ? { name: target.value, over: probe?.picked } : { name: choice.name })
            }
            className="h-7 min-w-0 text-xs"
          >
            {probeLabel && <option value="">{probeLabel}</option>}
            {globals.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
          <span className="flex-1 whitespace-nowrap tabular-nums">{values && formatNumber(values[step])}</span>
          <SaveCsvButton
            artifact={artifact}
            label={label}
            fields={["step", "time", label]}
            rows={values && summary.times.map((time, at) => [at, time, values[at]])}
          />
        </div>
      )}
      {label && values ? (
        <LinePlot
          label={`${label} through time`}
          series={series}
          xLabel="Time"
          markerX={summary.times[step]}
          onPick={onStep}
          className="min-h-0 flex-1"
        />
      ) : (
        <p className="m-auto text-muted">
          {error
            ? errorMessage(error)
            : label
              ? "Reading…"
              : "Colour the model by a variable and click it to plot that place."}
        </p>
      )}
    </section>
  );
}
