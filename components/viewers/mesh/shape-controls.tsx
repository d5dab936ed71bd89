import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Select, Slider } from "@/components/ui/input";
import type { MeshSummary } from "@/lib/contract/mesh";
import type { Frame } from "@/lib/formats/mesh/drawing";
import { type SettingsProps, visibleScale } from "@/lib/formats/mesh/settings";
import type { Clip } from "@/lib/formats/picture/layer";
import { PanelSection } from "../parts/panel";
import { NumberInput } from "./number-input";

export function DeformControls({ summary, settings, change, frame }: SettingsProps & { frame?: Frame }) {
  if (summary.vectors.length === 0) return null;
  return (
    <PanelSection title="Deformation">
      <div className="flex items-center gap-2">
        <Select
          aria-label="Deform by"
          value={settings.deform ?? ""}
          onChange={({ target }) => change({ deform: target.value || undefined, scale: 1 })}
          className="h-8 flex-1 text-xs"
        >
          <option value="">None</option>
          {summary.vectors.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
        {settings.deform && (
          <>
            <span aria-hidden className="text-muted">
              ×
            </span>
            <NumberInput
              label="Deformation scale"
              value={settings.scale}
              onChange={(scale) => change({ scale })}
              className="w-16"
            />
            <Button size="sm" onClick={() => change({ scale: visibleScale(frame?.displacements) })}>
              Auto
            </Button>
          </>
        )}
      </div>
    </PanelSection>
  );
}

const lengthAlong = ({ bounds, size }: MeshSummary, axis: number) => (bounds.max[axis]! - bounds.min[axis]!) / size;

/** Through the middle, with the cut towards the isometric camera. */
export const clipAcross = (axis: number): Clip => ({ axis, position: 0, flipped: axis === 1 });

export function ClipControls({ summary, settings: { clip, deform }, change }: SettingsProps) {
  if (!clip) return null;
  const { axis, position } = clip;
  const origin = summary.origin[axis]!;
  // A deformed model reaches past its bounds.
  const reach = lengthAlong(summary, axis) * (deform ? 0.75 : 0.5);
  return (
    <PanelSection title="Clip plane">
      <div className="flex items-center gap-2">
        <Select
          aria-label="Clip axis"
          value={axis}
          onChange={({ target }) => change({ clip: clipAcross(Number(target.value)) })}
          className="h-8 shrink-0 text-xs"
        >
          {[..."XYZ"].map((name, at) => (
            <option key={name} value={at}>
              {name}
            </option>
          ))}
        </Select>
        <NumberInput
          label="Clip coordinate"
          value={origin + position * summary.size}
          onChange={(value) => change({ clip: { ...clip, position: (value - origin) / summary.size } })}
        />
        <Checkbox
          label="Flip"
          checked={clip.flipped}
          onChange={({ target }) => change({ clip: { ...clip, flipped: target.checked } })}
          className="shrink-0 text-[length:inherit]"
        />
      </div>
      <Slider
        aria-label="Clip position"
        min={-100}
        max={100}
        value={(100 * position) / reach || 0}
        onChange={({ target }) => change({ clip: { ...clip, position: (target.valueAsNumber / 100) * reach } })}
      />
    </PanelSection>
  );
}
