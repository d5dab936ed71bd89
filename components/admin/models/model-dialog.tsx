import { useId, useState } from "react";
import { Button } from "@/components/ui/button";
import { Checkbox, Switch } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Select } from "@/components/ui/input";
import { api } from "@/lib/client/api";
import { formatCount } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import type { AdminModel, ModelCapability, ModelProvider, ModelSettings } from "@/lib/contract/model";
import { capabilityLabels, providerLabels } from "./model-labels";
import { useConnectionTest } from "./use-connection-test";

const blank: ModelSettings = {
  provider: "openai",
  model: "",
  capabilities: ["chat", "tools", "vision"],
  contextTokens: 128_000,
  isDefault: false,
};

type FieldsProps = { settings: ModelSettings & { id?: string }; change(changes: Partial<ModelSettings>): void };

function ModelName({ settings, change }: FieldsProps) {
  const listId = useId();
  const [names, setNames] = useState<string[]>();
  const discover = useAction(
    async () => {
      const { id, provider, baseUrl, apiKey } = settings;
      const json = { id, provider, baseUrl, apiKey };
      const { models } = await api("POST /api/admin/models/discover", { json });
      setNames(models);
      if (models.length === 1 && !settings.model) change({ model: models[0] });
    },
    { inline: true },
  );
  const hint = names
    ? `Found ${formatCount(names.length, "model")}: choose in the field.`
    : "The provider's name for it.";
  return (
    <div className="flex items-start gap-2">
      <Field label="Model" hint={hint} error={discover.error} className="flex-1">
        <Input
          required
          list={listId}
          autoComplete="off"
          value={settings.model}
          onChange={(event) => change({ model: event.target.value })}
        />
      </Field>
      <datalist id={listId}>
        {names?.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Button className="mt-[1.53rem]" busy={discover.busy} onClick={discover.run}>
        Find models
      </Button>
    </div>
  );
}

function Capabilities({ settings: { capabilities }, change }: FieldsProps) {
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

type Props = { saved?: AdminModel; onSaved(): unknown; onClose(): void };

export function ModelDialog({ saved, onSaved, onClose }: Props) {
  const [settings, setSettings] = useState<FieldsProps["settings"]>(saved ?? blank);
  const change: FieldsProps["change"] = (changes) => setSettings((old) => ({ ...old, ...changes }));
  const test = useConnectionTest(settings);

  async function save() {
    const { id: _, ...json } = settings;
    if (saved) await api("PATCH /api/admin/models/{id}", { params: { id: saved.id }, json });
    else await api("POST /api/admin/models", { json });
    await onSaved();
  }

  const ownServer = settings.provider === "openai-compatible";
  const keyHint = saved?.hasApiKey ? "Leave it empty to keep the saved key." : ownServer && "If the server needs one.";

  return (
    <FormDialog
      title={saved ? `Edit ${saved.label}` : "Add a model"}
      submitLabel="Save"
      onSubmit={save}
      otherAction={
        <Button className="mr-auto" busy={test.busy} disabled={!settings.model} onClick={test.run}>
          Test connection
        </Button>
      }
      onClose={onClose}
      className="max-w-xl"
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Provider">
          <Select
            value={settings.provider}
            onChange={(event) => change({ provider: event.target.value as ModelProvider })}
          >
            {Object.entries(providerLabels).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Base URL">
          <Input
            type="url"
            required={ownServer}
            placeholder={ownServer ? "http://localhost:11434/v1" : "The provider's own"}
            value={settings.baseUrl ?? ""}
            onChange={(event) => change({ baseUrl: event.target.value || null })}
          />
        </Field>
      </div>
      <Field label="API key" hint={keyHint || undefined}>
        <Input
          type="password"
          autoComplete="new-password"
          required={!ownServer && !saved?.hasApiKey}
          onChange={(event) => change({ apiKey: event.target.value || undefined })}
        />
      </Field>
      <ModelName settings={settings} change={change} />
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Display name">
          <Input
            maxLength={100}
            placeholder={settings.model}
            value={settings.label ?? ""}
            onChange={(event) => change({ label: event.target.value })}
          />
        </Field>
        <Field label="Context length" hint="In tokens. Longer chats are trimmed to fit.">
          <Input
            type="number"
            required
            min={2000}
            defaultValue={settings.contextTokens ?? ""}
            onChange={(event) => change({ contextTokens: event.target.valueAsNumber })}
          />
        </Field>
      </div>
      <Capabilities settings={settings} change={change} />
      <Switch
        label="Use it by default"
        checked={settings.isDefault}
        onChange={(event) => change({ isDefault: event.target.checked })}
      />
      {test.notice}
    </FormDialog>
  );
}
