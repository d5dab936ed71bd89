import type { Range } from "@/lib/contract/mesh";
import type { Frame } from "@/lib/formats/mesh/drawing";
import type { SettingsProps } from "@/lib/formats/mesh/settings";
import { formatNumber } from "@/lib/formats/picture/format-number";
import { Facts, Panel, PanelSection } from "../parts/panel";
import { ColorControls } from "./color-controls";
import { GroupList } from "./group-list";
import { ClipControls, DeformControls } from "./shape-controls";

type Props = SettingsProps & { frame?: Frame; range?: Range; hasOwnColors: boolean };

export function DisplayPanel({ frame, range, hasOwnColors, ...props }: Props) {
  const { nodes, elements, bounds, lengthUnit } = props.summary;
  const size = bounds.max.map((high, axis) => formatNumber(high - bounds.min[axis]!, 4)).join(" × ");
  return (
    <Panel label="Display">
      <ClipControls {...props} />
      <ColorControls {...props} inUse={range} />
      <DeformControls {...props} frame={frame} />
      <GroupList kind="block" hasKey={!hasOwnColors} {...props} />
      <GroupList kind="sideSet" {...props} />
      <GroupList kind="nodeSet" {...props} />
      <PanelSection title="Mesh">
        <Facts
          facts={[
            ["Nodes", nodes.toLocaleString("en")],
            ["Elements", elements.toLocaleString("en")],
            ["Size", lengthUnit ? `${size} ${lengthUnit}` : size],
          ]}
        />
      </PanelSection>
    </Panel>
  );
}
