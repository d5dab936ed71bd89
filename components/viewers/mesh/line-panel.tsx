import { useMemo, useState } from "react";
import { toast } from "sonner";
import { errorMessage } from "@/lib/client/api";
import type { MeshSummary, Vector } from "@/lib/contract/mesh";
import type { ChangeSettings, Settings, SettingsProps } from "@/lib/formats/mesh/settings";
import { LinePlot } from "../parts/line-plot";
import type { ViewerProps } from "../viewer";
import type { MeshClient } from "./mesh-client";
import { NumberInput } from "./number-input";
import type { Picked } from "./pick";
import { SaveCsvButton } from "./save-csv-button";
import { useLatest } from "./use-latest";
import type { Pane } from "./use-mesh-view";

const SAMPLES = 201;
const ends = { from: "From", to: "To" };
type End = keyof typeof ends;

/** Through the middle of the model, along its longest side. */
export function firstLine({ bounds: { min, max }, origin }: MeshSummary) {
  const sides = max.map((high, axis) => high - min[axis]!);
  const axis = sides.indexOf(Math.max(...sides));
  return { from: origin.with(axis, min[axis]!) as Vector, to: origin.with(axis, max[axis]!) as Vector };
}

/** Clicks on the model move the line's two ends in turn, each to the nearest node. */
export function useLinePicking(client: MeshClient, { line }: Settings, change: ChangeSettings) {
  const [nextEnd, setNextEnd] = useState<End>("from");
  async function onPick(picked: Picked | undefined) {
    if (!picked || !line) return;
    try {
      const { point } = await client.probe({ location: "nodal", index: picked.body.nodes[picked.point]! });
      change({ line: { ...line, [nextEnd]: point } });
      setNextEnd(nextEnd === "from" ? "to" : "from");
    } catch (error) {
      toast.error(errorMessage(error));
    }
  }
  return { nextEnd, onPick };
}

type LinePanelProps = SettingsProps & Pick<ViewerProps, "artifact"> & { panes: Pane[]; nextEnd: End };

/** Plots the variable on show along a line, for each run on show. */
export function LinePanel({ artifact, settings, change, panes, nextEnd }: LinePanelProps) {
  const line = settings.line!;
  const asked = panes.flatMap(({ run, settings: { variable, step } }) =>
    variable ? [{ run, variable: variable.name, step }] : [],
  );
  const key = JSON.stringify([line, asked.map(({ run, ...query }) => [run.id, run.client.minus, query])]);
  const { latest, error } = useLatest(settings.variable && key, () =>
    Promise.all(
      asked.map(async ({ run, ...query }) => {
        const found = await run.client.line({ ...query, from: line.from.join(), to: line.to.join(), samples: SAMPLES });
        return { name: asked.length > 1 ? run.fileName : query.variable, samples: found.line };
      }),
    ),
  );
  const series = useMemo(
    () =>
      latest?.map(({ name, samples }) => ({
        name,
        points: samples.map(({ distance, value }): [number, number] => [distance, value ?? NaN]),
      })),
    [latest],
  );
  const hasValues = latest?.some(({ samples }) => samples.some(({ value }) => value !== null));
  const message = !settings.variable
    ? "Colour the model by a variable to plot it along the line."
    : error
      ? errorMessage(error)
      : !latest
        ? "Reading…"
        : !hasValues && "The line misses the mesh. Click the model to move its ends.";

  return (
    <section aria-label="Line" className="flex min-h-0 flex-1 flex-col gap-1 bg-surface px-3 py-2 text-xs">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        {(Object.keys(ends) as End[]).map((end) => (
          <div key={end} className="flex min-w-52 max-w-72 flex-1 items-center gap-1">
            <span className="w-8 shrink-0 text-muted">{ends[end]}</span>
            {line[end].map((value, axis) => (
              <NumberInput
                key={axis}
                label={`${ends[end]} ${"xyz"[axis]}`}
                value={value}
                onChange={(typed) => change({ line: { ...line, [end]: line[end].with(axis, typed) } })}
                className="h-7 min-w-0"
              />
            ))}
          </div>
        ))}
        <span className="flex-1 whitespace-nowrap text-muted">
          Click to set the {nextEnd === "from" ? "start" : "end"}
        </span>
        <SaveCsvButton
          artifact={artifact}
          label={`${settings.variable?.name} along a line`}
          fields={["distance", "x", "y", "z", ...(latest ?? []).map(({ name }) => name)]}
          rows={
            message
              ? undefined
              : latest?.[0]?.samples.map(({ distance, point }, at) => [
                  distance,
                  ...point,
                  ...latest.map(({ samples }) => samples[at]?.value),
                ])
          }
        />
      </div>
      {message || !series ? (
        <p role="status" className="m-auto text-muted">
          {message}
        </p>
      ) : (
        <LinePlot
          label={`${settings.variable?.name} along the line`}
          series={series}
          xLabel="Distance"
          className="min-h-28 flex-1"
        />
      )}
    </section>
  );
}
