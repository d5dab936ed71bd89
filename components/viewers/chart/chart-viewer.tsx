import { RotateCcw, Table2 } from "lucide-react";
import { useState } from "react";
import { Table } from "@/components/ui/table";
import { formatCount } from "@/lib/client/format";
import { useApi } from "@/lib/client/use-api";
import type { Chart } from "@/lib/contract/chart";
import { isZoomable } from "@/lib/formats/chart/chart-spec";
import { Toolbar, ToolbarButton, ToolbarStatus } from "../parts/toolbar";
import { StageProgress, ViewerLayout } from "../parts/viewer-layout";
import type { ViewerProps } from "../viewer";
import { ChartCanvas } from "./chart-canvas";
import { describeMark } from "./chart-tooltip";

const MAX_LISTED_MARKS = 1000;

/** The same values for those who cannot see or point at the picture. */
function ChartValues({ chart }: { chart: Chart }) {
  const rows = chart.marks.slice(0, MAX_LISTED_MARKS).map((mark, id) => ({ id, facts: describeMark(chart, mark) }));
  return (
    <div className="absolute inset-0 space-y-2 overflow-auto bg-surface p-3">
      <Table label="Values in the chart">
        <thead>
          <tr>
            {rows[0]?.facts.map(([name]) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody className="tabular-nums">
          {rows.map(({ id, facts }) => (
            <tr key={id}>
              {facts.map(([name, value]) => (
                <td key={name}>{value}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
      {rows.length < chart.marks.length && (
        <p className="text-muted text-xs">
          The first {rows.length.toLocaleString()} of {formatCount(chart.marks.length, "point")}.
        </p>
      )}
    </div>
  );
}

export function ChartViewer({ artifact, mode, source, onError }: ViewerProps) {
  const { data: chart, error } = useApi(source.viewUrl("chart"));
  const [resets, setResets] = useState(0);
  const [showsValues, setShowsValues] = useState(false);

  // A picture that has lost its data is still a picture.
  if (!chart && error)
    return (
      <img src={source.fileUrl} alt={artifact.description ?? artifact.fileName} className="size-full object-contain" />
    );
  if (!chart)
    return (
      <ViewerLayout>
        <StageProgress label="Loading the chart" />
      </ViewerLayout>
    );

  const hints = [
    isZoomable(chart) && "Scroll to zoom, drag to pan.",
    chart.series.length > 1 && "Click the legend to pick a series.",
  ];
  const toolbar = (
    <Toolbar label="Chart">
      <ToolbarButton icon={RotateCcw} label="Reset view" disabled={showsValues} onClick={() => setResets(resets + 1)} />
      <ToolbarStatus>{hints.filter(Boolean).join(" ")}</ToolbarStatus>
      <ToolbarButton
        icon={Table2}
        label="Show values"
        aria-pressed={showsValues}
        onClick={() => setShowsValues(!showsValues)}
      />
    </Toolbar>
  );
  return (
    <ViewerLayout toolbar={mode === "full" && toolbar}>
      {showsValues ? (
        <ChartValues chart={chart} />
      ) : (
        <ChartCanvas key={resets} chart={chart} canZoom={mode === "full"} onError={onError} />
      )}
    </ViewerLayout>
  );
}
