import { FlipVertical2 } from "lucide-react";
import { Checkbox } from "@/components/ui/checkbox";
import { Slider } from "@/components/ui/input";
import { ToolbarButton } from "../parts/toolbar";
import { StageCard } from "../parts/viewer-layout";
import { formatDistance } from "./measurements";
import { axisNames, type Cut, firstCut } from "./section";
import type { ModelState } from "./use-model-state";

/** Each slider runs through what is visible, and says where its plane lies in the file's own coordinates. */
export function SectionCard({
  state: { cuts, setCuts, extent },
  lengthUnit,
}: {
  state: ModelState;
  lengthUnit?: string;
}) {
  return (
    <StageCard corner="top-left" className="w-72 pr-1">
      {axisNames.map((axis) => {
        const cut = cuts.find((cut) => cut.axis === axis);
        const shown = cut ?? firstCut(axis, extent);
        const others = cuts.filter((other) => other !== cut);
        const change = (changes: Partial<Cut>) => setCuts([...others, { ...shown, ...changes }]);
        const { min, max } = extent[axis];
        // A round step, of which there are between 100 and 1,000.
        const step = 10 ** Math.floor(Math.log10((max - min || 1) / 100));
        const level = formatDistance(shown.level, lengthUnit);
        return (
          <div key={axis} className="flex items-center gap-2">
            <Checkbox
              label={axis}
              aria-label={`Cut along ${axis}`}
              className="w-10 shrink-0 gap-2"
              checked={cut !== undefined}
              onChange={() => (cut ? setCuts(others) : change({}))}
            />
            <Slider
              aria-label={`Position of the ${axis} cut`}
              aria-valuetext={level}
              className={cut ? "" : "opacity-40"}
              min={Math.floor(min / step)}
              max={Math.ceil(max / step)}
              value={Math.round(shown.level / step)}
              onChange={({ target }) => change({ level: Number((target.valueAsNumber * step).toFixed(6)) })}
            />
            <span className="min-w-14 shrink-0 whitespace-nowrap text-right tabular-nums">{cut && level}</span>
            <ToolbarButton
              icon={FlipVertical2}
              label={`Flip the ${axis} cut`}
              disabled={!cut}
              onClick={() => change({ flipped: !cut?.flipped })}
            />
          </div>
        );
      })}
    </StageCard>
  );
}
