import { ChartLine, Grid3x3, Scan, Scissors, SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { CameraMenu, type CameraPreset } from "../parts/model-actions";
import { Toolbar, ToolbarButton, ToolbarDivider, ToolbarSpacer } from "../parts/toolbar";
import type { SettingsProps } from "./settings";
import { clipAcross } from "./shape-controls";

type OpenParts = { panel: boolean; plot: boolean };

type MeshToolbarProps = SettingsProps & {
  open: OpenParts;
  onOpen(open: OpenParts): void;
  onFit(preset?: CameraPreset): void;
  saveButton: ReactNode;
};

export function MeshToolbar({ summary, settings, change, open, onOpen, onFit, saveButton }: MeshToolbarProps) {
  function toggleClip() {
    const hasWidth = summary.bounds.max[0] > summary.bounds.min[0];
    change({ clip: settings.clip ? undefined : clipAcross(hasWidth ? 0 : 1) });
    if (!settings.clip) onOpen({ ...open, panel: true });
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
          aria-pressed={open.plot}
          onClick={() => onOpen({ ...open, plot: !open.plot })}
        />
      )}
      <ToolbarSpacer />
      {saveButton}
      <ToolbarButton
        icon={SlidersHorizontal}
        label="Display settings"
        aria-pressed={open.panel}
        onClick={() => onOpen({ ...open, panel: !open.panel })}
      />
    </Toolbar>
  );
}
