import { Code, Download, Scan, ZoomIn, ZoomOut } from "lucide-react";
import type { ReactNode } from "react";
import { CopyButton } from "@/components/ui/copy-button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { useAction } from "@/lib/client/use-action";
import { downloadFile } from "../parts/export-file";
import { Toolbar, ToolbarButton, ToolbarSpacer } from "../parts/toolbar";
import { exportDiagram } from "./export-diagram";
import { type PanZoom, ZOOM_STEP } from "./use-pan-zoom";

type Props = {
  source: string;
  /** Of exported files, without an extension. */
  name: string;
  panZoom: PanZoom;
  showSource: boolean;
  onShowSource(show: boolean): void;
  children?: ReactNode;
};

export function DiagramToolbar({ source, name, panZoom, showSource, onShowSource, children }: Props) {
  const save = useAction(async (format: "svg" | "png") => downloadFile(await exportDiagram(source, name, format)));
  return (
    <Toolbar label="Diagram controls">
      <ToolbarButton icon={Scan} label="Fit" disabled={showSource} onClick={panZoom.fit} />
      <ToolbarButton
        icon={ZoomOut}
        label="Zoom out"
        disabled={showSource}
        onClick={() => panZoom.zoomBy(1 / ZOOM_STEP)}
      />
      <ToolbarButton icon={ZoomIn} label="Zoom in" disabled={showSource} onClick={() => panZoom.zoomBy(ZOOM_STEP)} />
      <ToolbarSpacer />
      <ToolbarButton icon={Code} label="Source" aria-pressed={showSource} onClick={() => onShowSource(!showSource)} />
      <CopyButton text={source} label="Copy source" />
      <Menu trigger={<ToolbarButton icon={Download} label="Export" busy={save.busy} />}>
        <MenuItem onSelect={() => save.run("svg")}>Export as SVG</MenuItem>
        <MenuItem onSelect={() => save.run("png")}>Export as PNG</MenuItem>
      </Menu>
      {children}
    </Toolbar>
  );
}
