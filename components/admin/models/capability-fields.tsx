import { Checkbox } from "@/components/ui/checkbox";
import type { ModelCapability } from "@/lib/contract/model";
import { capabilityLabels } from "./model-labels";
import type { FieldsProps } from "./model-name-field";

export function CapabilityFields({ settings: { capabilities }, change }: FieldsProps) {
  const toggle = (capability: ModelCapability, on: boolean) =>
    change({ capabilities: on ? [...capabilities, capability] : capabilities.filter((other) => other !== capability) });
  return (
    <fieldset className="grid gap-2.5 sm:grid-cols-2">
      <legend className="mb-2 font-medium text-[0.8125rem]">Capabilities</legend>
      {(Object.keys(capabilityLabels) as ModelCapability[]).map((capability) => (
        <Checkbox
          key={capability}
          label={capabilityLabels[capability].name}
          hint={capabilityLabels[capability].hint}
          required={capabilities.length === 0}
          checked={capabilities.includes(capability)}
          onChange={(event) => toggle(capability, event.target.checked)}
        />
      ))}
    </fieldset>
  );
}
