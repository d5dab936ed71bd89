import { ChevronDown } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Menu, MenuChoices, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import type { Model } from "@/lib/contract/model";
import { reasoningEfforts } from "@/lib/contract/reasoning-effort";
import { useChatModel } from "../use-chat-model";

function abilitiesOf({ capabilities }: Model): string {
  const abilities = [capabilities.includes("tools") && "Uses tools", capabilities.includes("vision") && "Sees images"];
  return abilities.filter(Boolean).join(" · ") || "Text only";
}

const efforts = [
  { value: "", label: "Automatic" },
  ...reasoningEfforts.map((value) => ({ value, label: <span className="capitalize">{value}</span> })),
];

export function ModelPicker() {
  const { models, model, choose, effort, chooseEffort } = useChatModel();
  if (!models) return null;
  if (!model) return <span className="px-2 text-muted text-xs">No model</span>;

  const options = models.map((option) => ({
    value: option.id,
    label: (
      <span className="min-w-0 pr-4">
        <span className="block truncate">{option.label}</span>
        <span className="block text-muted text-xs">{abilitiesOf(option)}</span>
      </span>
    ),
  }));
  const trigger = (
    <Button
      variant="ghost"
      size="sm"
      aria-label={`Model: ${model.label}${effort ? `, ${effort} effort` : ""}`}
      className="h-8 min-w-0 shrink font-normal"
    >
      <span className="truncate">{model.label}</span>
      {effort && <span className="capitalize">· {effort}</span>}
      <ChevronDown className="size-3.5" />
    </Button>
  );
  return (
    <Menu trigger={trigger} side="top">
      <MenuLabel>Model</MenuLabel>
      <MenuChoices value={model.id} options={options} onChange={choose} />
      {model.hasReasoningEffort && (
        <>
          <MenuSeparator />
          <MenuLabel>Reasoning effort</MenuLabel>
          <MenuChoices value={effort ?? ""} options={efforts} onChange={chooseEffort} />
        </>
      )}
    </Menu>
  );
}
