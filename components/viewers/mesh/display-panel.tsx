import type { Range } from "@/lib/contract/mesh";
import { Facts, Panel, PanelSection } from "../parts/panel";
import { ColorControls } from "./color-controls";
import { formatNumber } from "./format-number";
import { GroupList } from "./group-list";
import type { SettingsProps } from "./settings";
import { ClipControls, DeformControls } from "./shape-controls";
import type { Frame } from "./use-frame";

export function DisplayPanel({ frame, range, ...props }: SettingsProps & { frame?: Frame; range?: Range }) {
  const { nodes, elements, bounds } = props.summary;
  const size = bounds.max.map((high, axis) => formatNumber(high - bounds.min[axis]!, 4)).join(" × ");
  return (
    <Panel label="Display">
      <ClipControls {...props} />
      <ColorControls {...props} inUse={range} />
      <DeformControls {...props} frame={frame} />
      <GroupList kind="block" {...props} />
      <GroupList kind="sideSet" {...props} />
      <GroupList kind="nodeSet" {...props} />
      <PanelSection title="Mesh">
        <Facts
          facts={[
            ["Nodes", nodes.toLocaleString("en")],
            ["Elements", elements.toLocaleString("en")],
            ["Size", size],
          ]}
        />
      </PanelSection>
    </Panel>
  );
}
