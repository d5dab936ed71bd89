import { Select } from "@/components/ui/input";
import { type MeshVariable, type Range, variableLocations } from "@/lib/contract/mesh";
import { drawable, mainPart, partsOf } from "@/lib/contract/mesh-parts";
import { type SettingsProps, withVariable } from "@/lib/formats/mesh/settings";
import { type ColorMap, colorMaps } from "@/lib/formats/picture/color-maps";
import { PanelSection } from "../parts/panel";
import { NumberInput } from "./number-input";

const locationNames = {
  nodal: "At nodes",
  element: "In elements",
  sideSet: "On side sets",
  nodeSet: "On node sets",
  global: "",
};

/** The components of a vector or tensor are one entry in the list. */
const entryOf = ({ name, group, location }: MeshVariable) => (group ? `${location} ${group}` : name);

function VariableChoice({ summary, settings, change }: SettingsProps) {
  const { variable, shown } = settings;
  const entries = new Map(drawable(summary).map((candidate) => [entryOf(candidate), candidate]));
  const parts = variable ? partsOf(summary, variable) : [];
  const choose = (chosen?: MeshVariable) =>
    change({ ...withVariable(summary, shown, chosen), range: settings.range === "all" ? "all" : "step" });
  const byLocation = Map.groupBy(entries.values(), ({ location }) => location);
  return (
    <div className="flex gap-2">
      <Select
        aria-label="Variable"
        value={variable ? entryOf(variable) : ""}
        onChange={({ target }) =>
          choose(entries.has(target.value) ? mainPart(summary, entries.get(target.value)!) : undefined)
        }
        className="h-8 flex-1 text-xs"
      >
        <option value="">None</option>
        {variableLocations
          .filter((location) => byLocation.has(location))
          .map((location) => (
            <optgroup key={location} label={locationNames[location]}>
              {byLocation.get(location)!.map((entry) => (
                <option key={entry.name} value={entryOf(entry)}>
                  {entry.group ?? entry.name}
                </option>
              ))}
            </optgroup>
          ))}
      </Select>
      {parts.length > 0 && (
        <Select
          aria-label="Component"
          value={variable?.name}
          onChange={({ target }) => choose(parts.find(({ name }) => name === target.value))}
          className="h-8 flex-1 text-xs"
        >
          {parts.map(({ name, part }) => (
            <option key={name} value={name}>
              {part}
            </option>
          ))}
        </Select>
      )}
    </div>
  );
}

/** `inUse` is the range on screen, from which a typed one starts. */
export function ColorControls({ inUse = { min: 0, max: 1 }, ...props }: SettingsProps & { inUse?: Range }) {
  const { summary, settings, change } = props;
  const { range } = settings;
  const hasSteps = summary.times.length > 1;
  if (drawable(summary).length === 0) return null;
  return (
    <PanelSection title="Colour">
      <VariableChoice {...props} />
      {settings.variable && (
        <div className="flex gap-2">
          <Select
            aria-label="Colour map"
            value={settings.colorMap}
            onChange={({ target }) => change({ colorMap: target.value as ColorMap })}
            className="h-8 flex-1 text-xs"
          >
            {Object.keys(colorMaps).map((name) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
          <Select
            aria-label="Range"
            value={typeof range === "string" ? range : "typed"}
            onChange={({ target: { value } }) => change({ range: value === "step" || value === "all" ? value : inUse })}
            className="h-8 flex-1 text-xs"
          >
            <option value="step">{hasSteps ? "This step" : "Whole range"}</option>
            {hasSteps && <option value="all">All steps</option>}
            <option value="typed">Typed range</option>
          </Select>
        </div>
      )}
      {settings.variable && typeof range !== "string" && (
        <div className="flex gap-2">
          <NumberInput label="Minimum" value={range.min} onChange={(min) => change({ range: { ...range, min } })} />
          <NumberInput label="Maximum" value={range.max} onChange={(max) => change({ range: { ...range, max } })} />
        </div>
      )}
    </PanelSection>
  );
}
