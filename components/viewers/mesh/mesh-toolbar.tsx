import { ChartLine, Grid3x3, MoveDiagonal, Scan, Scissors, SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { Select } from "@/components/ui/input";
import type { CameraPreset } from "@/lib/contract/camera";
import type { Settings, SettingsProps } from "@/lib/formats/mesh/settings";
import { ComparePicker } from "../parts/compare-picker";
import { CameraMenu } from "../parts/model-actions";
import { Toolbar, ToolbarButton, ToolbarDivider, ToolbarSpacer } from "../parts/toolbar";
import type { ViewerProps } from "../viewer";
import { firstLine } from "./line-panel";
import { clipAcross } from "./shape-controls";

type OpenParts = { panel: boolean; plot: boolean };

type MeshToolbarProps = SettingsProps &
  Pick<ViewerProps, "artifact"> & {
    open: OpenParts;
    onOpen(changed: Partial<OpenParts>): void;
    onFit(preset?: CameraPreset): void;
    saveButton: ReactNode;
  };

export function MeshToolbar({
  artifact,
  summary,
  settings,
  change,
  open,
  onOpen,
  onFit,
  saveButton,
}: MeshToolbarProps) {
  const { comparison, line } = settings;
  const isPlotting = open.plot && !line;

  function toggleClip() {
    const hasWidth = summary.bounds.max[0] > summary.bounds.min[0];
    change({ clip: settings.clip ? undefined : clipAcross(hasWidth ? 0 : 1) });
    if (!settings.clip) onOpen({ panel: true });
  }
  /** A difference has a range of its own, and colours that part at zero. */
  function compare(next: Settings["comparison"]) {
    const [was, is] = [comparison, next].map((either) => either?.mode === "difference");
    change({ comparison: next, ...(was !== is && { colorMap: is ? "Cool to warm" : "Viridis", range: "step" }) });
  }

  return (
    <Toolbar label="Mesh tools">
      <ToolbarButton icon={Scan} label="Fit" onClick={() => onFit()} />
      <CameraMenu onSelect={onFit} />
      <ToolbarDivider />
      <ToolbarButton
        icon={Grid3x3}
        label="Edges"
        aria-pressed={settings.edges}
        onClick={() => change({ edges: !settings.edges })}
      />
      <ToolbarButton icon={Scissors} label="Clip" aria-pressed={Boolean(settings.clip)} onClick={toggleClip} />
      {summary.times.length > 0 && summary.variables.length > 0 && (
        <ToolbarButton
          icon={ChartLine}
          label="Plot through time"
          aria-pressed={isPlotting}
          onClick={() => {
            change({ line: undefined });
            onOpen({ plot: !isPlotting });
          }}
        />
      )}
      {summary.variables.some(({ location }) => location === "nodal" || location === "element") && (
        <ToolbarButton
          icon={MoveDiagonal}
          label="Plot along a line"
          aria-pressed={Boolean(line)}
          // The line runs through the undeformed mesh.
          onClick={() => change(line ? { line: undefined } : { line: firstLine(summary), deform: undefined })}
        />
      )}
      <ComparePicker
        artifact={artifact}
        isComparing={Boolean(comparison)}
        onChange={(otherId) => compare(otherId ? { otherId, mode: "beside" } : undefined)}
      />
      {comparison && settings.variable && (
        <Select
          aria-label="Comparison"
          value={comparison.mode}
          onChange={({ target }) =>
            compare({ ...comparison, mode: target.value === "beside" ? "beside" : "difference" })
          }
          className="ml-1 h-7 text-xs"
        >
          <option value="beside">Side by side</option>
          <option value="difference">Difference</option>
        </Select>
      )}
      <ToolbarSpacer />
      {saveButton}
      <ToolbarButton
        icon={SlidersHorizontal}
        label="Display settings"
        aria-pressed={open.panel}
        onClick={() => onOpen({ panel: !open.panel })}
      />
    </Toolbar>
  );
}
