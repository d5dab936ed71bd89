import { useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Switch } from "@/components/ui/checkbox";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Select } from "@/components/ui/input";
import { api } from "@/lib/client/api";
import type { AdminModel } from "@/lib/contract/model";
import { CapabilityFields } from "./capability-fields";
import { type FieldsProps, ModelNameField, type Settings } from "./model-name-field";
import { type Preset, type PresetName, presetNameOf, presets } from "./presets";
import { useConnectionTest } from "./use-connection-test";

const blank: Settings = { provider: "openai", model: "", capabilities: ["chat", "tools", "vision"], isDefault: false };

type Props = { saved?: AdminModel; onSaved(): unknown; onClose(): void };

export function ModelDialog({ saved, onSaved, onClose }: Props) {
  const [settings, setSettings] = useState<Settings>(saved ?? blank);
  const [presetName, setPresetName] = useState(saved ? presetNameOf(saved) : "openai");
  const [round, setRound] = useState(0);
  const isEdited = useRef(false);
  const change: FieldsProps["change"] = (changes) => setSettings((old) => ({ ...old, ...changes }));
  const test = useConnectionTest(settings);
  const preset: Preset = presets[presetName];

  function choosePreset(name: PresetName) {
    const { provider, baseUrl }: Preset = presets[name];
    setPresetName(name);
    // A key is for one provider, and must not be sent to the next.
    change({ provider, baseUrl: baseUrl ?? null, model: "", apiKey: undefined, contextTokens: null });
    setRound(round + 1);
  }

  /** A half-typed address is never asked, since the key would go to it. */
  const accountField = {
    onInput() {
      isEdited.current = true;
    },
    onBlur() {
      if (isEdited.current) setRound(round + 1);
      isEdited.current = false;
    },
  };

  async function save() {
    const { id: _, ...json } = settings;
    if (saved) await api("PATCH /api/admin/models/{id}", { params: { id: saved.id }, json });
    else await api("POST /api/admin/models", { json });
    await onSaved();
  }

  const keyHint = saved?.hasApiKey
    ? "Leave it empty to keep the saved key."
    : !preset.needsKey && "If the server needs one.";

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
          <Select value={presetName} onChange={(event) => choosePreset(event.target.value as PresetName)}>
            {Object.entries(presets).map(([value, { label }]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </Select>
        </Field>
        <Field label="Base URL">
          <Input
            type="url"
            required={Boolean(preset.baseUrl ?? preset.example)}
            placeholder={preset.baseUrl ?? preset.example ?? "The provider's own"}
            value={settings.baseUrl ?? ""}
            onChange={(event) => change({ baseUrl: event.target.value || null })}
            {...accountField}
          />
        </Field>
      </div>
      <Field label="API key" hint={keyHint || undefined}>
        <Input
          type="password"
          autoComplete="new-password"
          required={preset.needsKey && !saved?.hasApiKey}
          value={settings.apiKey ?? ""}
          onChange={(event) => change({ apiKey: event.target.value || undefined })}
          {...accountField}
        />
      </Field>
      <ModelNameField settings={settings} change={change} preset={preset} round={round} />
      <div className="grid gap-4 sm:grid-cols-2">
        <Field label="Display name">
          <Input
            maxLength={100}
            placeholder={settings.model}
            value={settings.label ?? ""}
            onChange={(event) => change({ label: event.target.value })}
          />
        </Field>
        <Field label="Context length" hint="The most tokens to use.">
          <Input
            type="number"
            min={2000}
            placeholder={settings.provider === "openai-compatible" ? "As the server reports" : "128000"}
            value={settings.contextTokens ?? ""}
            onChange={(event) => change({ contextTokens: event.target.valueAsNumber || null })}
          />
        </Field>
      </div>
      <CapabilityFields settings={settings} change={change} />
      <Switch
        label="Use it by default"
        checked={settings.isDefault}
        onChange={(event) => change({ isDefault: event.target.checked })}
      />
      {test.notice}
    </FormDialog>
  );
}
