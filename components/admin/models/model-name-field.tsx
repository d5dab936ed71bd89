import { useEffect, useEffectEvent, useId, useState } from "react";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { api, errorMessage } from "@/lib/client/api";
import { formatCount } from "@/lib/client/format";
import type { FoundModel, ModelSettings } from "@/lib/contract/model";
import type { Preset } from "./presets";

export type Settings = ModelSettings & { id?: string };
export type FieldsProps = { settings: Settings; change(changes: Partial<ModelSettings>): void };

type Search = { isBusy?: true; error?: string; found?: FoundModel[]; server?: string | null };
type Props = FieldsProps & {
  preset: Preset;
  /** Changes when the admin has finished entering an address or a key. */
  round: number;
};

/** The model's name. It lists the provider's models as soon as it can, and takes the chosen one's abilities. */
export function ModelNameField({ settings, change, preset, round }: Props) {
  const listId = useId();
  const [{ isBusy, error, found, server }, setSearch] = useState<Search>({});
  const [presses, setPresses] = useState(0);

  function choose(model: string, among = found) {
    const known = among?.find(({ name }) => name === model);
    // A compatible server is asked for its window before every reply.
    const contextTokens = settings.provider === "openai-compatible" ? settings.contextTokens : known?.contextTokens;
    change(known?.capabilities.length ? { model, capabilities: known.capabilities, contextTokens } : { model });
  }

  const show = useEffectEvent((details: FoundModel[], baseUrl: string | null) => {
    if (baseUrl !== (settings.baseUrl ?? null)) change({ baseUrl });
    // Azure lists the models that could be deployed, not the deployments.
    if (!settings.model && !preset.hint && details[0]?.capabilities.length) choose(details[0].name, details);
  });
  const find = useEffectEvent(async (isCurrent: () => boolean) => {
    const { id, provider, baseUrl, apiKey } = settings;
    const isReady = (baseUrl || !preset.example) && (!preset.needsKey || apiKey || id);
    if (!isReady && presses === 0) return setSearch({});
    setSearch({ isBusy: true });
    try {
      const answer = await api("POST /api/admin/models/discover", { json: { id, provider, baseUrl, apiKey } });
      if (!isCurrent()) return;
      setSearch({ found: answer.details, server: answer.server });
      show(answer.details, answer.baseUrl);
    } catch (failure) {
      if (isCurrent()) setSearch({ error: errorMessage(failure) });
    }
  });
  useEffect(() => {
    let isCurrent = true;
    if (round + presses > 0) void find(() => isCurrent);
    return () => {
      isCurrent = false;
    };
  }, [round, presses]);

  const others = found && found.length > 1 ? " Empty the field to see them all." : "";
  const hint = found && `Found ${formatCount(found.length, "model")}${server ? ` on ${server}` : ""}.${others}`;
  return (
    <div className="flex items-start gap-2">
      <Field label="Model" hint={preset.hint ?? hint ?? "The provider's name for it."} error={error} className="flex-1">
        <Input
          required
          list={listId}
          autoComplete="off"
          value={settings.model}
          onChange={(event) => choose(event.target.value)}
        />
      </Field>
      <datalist id={listId}>
        {found?.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Button className="mt-[1.53rem]" busy={isBusy} onClick={() => setPresses(presses + 1)}>
        Find models
      </Button>
    </div>
  );
}
