"use client";

import { type FormEvent, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Switch } from "@/components/ui/checkbox";
import { Loaded } from "@/components/ui/loaded";
import { NumberField, numberIn } from "@/components/ui/number-field";
import { PageHeader } from "@/components/ui/page-header";
import { Section } from "@/components/ui/section";
import { Notice } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { refresh, useApi } from "@/lib/client/use-api";
import type { RetentionPolicy } from "@/lib/contract/admin";
import { ApplyRetention } from "./apply-retention";
import { PurgeHistory } from "./purge-history";

const PATH = "/api/admin/retention";

async function savePolicy(saved: RetentionPolicy, form: FormData) {
  const defaultDays = numberIn(form, "defaultDays");
  const json = {
    // Left as it is, it may be the configuration's, and must go on following that.
    defaultDays: defaultDays === saved.defaultDays ? undefined : defaultDays,
    maxDays: numberIn(form, "maxDays"),
    allowPinning: form.has("allowPinning"),
  };
  await api(`PATCH ${PATH}`, { json });
  await Promise.all([refresh(PATH), refresh("/api/me")]);
}

type FormProps = { policy: RetentionPolicy; onChange(form: FormData): void; onSave(form: FormData): Promise<void> };

function PolicyForm({ policy, onChange, onSave }: FormProps) {
  const save = useAction(async (event: FormEvent<HTMLFormElement>) => {
    event.preventDefault();
    await onSave(new FormData(event.currentTarget));
    toast.success("Saved. It holds for new files.");
  });
  return (
    <form
      onSubmit={save.run}
      onChange={(event) => onChange(new FormData(event.currentTarget))}
      className="card mb-3 grid grid-cols-1 gap-5 p-5 sm:grid-cols-2"
    >
      <NumberField
        name="defaultDays"
        label="Default, in days"
        hint="For users who chose no period. 0 keeps files until deleted."
        placeholder="As in the server's configuration"
        defaultValue={policy.defaultDays}
      />
      <NumberField
        name="maxDays"
        label="Maximum, in days"
        hint="Caps every user's period and every custom expiry."
        placeholder="No maximum"
        min={1}
        defaultValue={policy.maxDays}
      />
      <Switch
        name="allowPinning"
        label="Allow pinning"
        hint="A pinned file never expires, whatever the maximum."
        defaultChecked={policy.allowPinning}
      />
      <Button type="submit" variant="primary" busy={save.busy} className="justify-self-start sm:justify-self-end">
        Save policy
      </Button>
    </form>
  );
}

export function RetentionPage() {
  const policy = useApi(PATH);
  const [unsaved, setUnsaved] = useState<FormData>();
  async function save(form: FormData) {
    if (policy.data) await savePolicy(policy.data, form);
    setUnsaved(undefined);
  }
  return (
    <>
      <PageHeader title="Retention" description="How long files are kept, and the purge that removes them." />
      <Section title="Policy" description="A change holds for new files. You can then apply it to existing ones.">
        <Loaded from={policy}>
          {(saved) => <PolicyForm key={JSON.stringify(saved)} policy={saved} onChange={setUnsaved} onSave={save} />}
        </Loaded>
        <ApplyRetention saveFirst={unsaved && (() => save(unsaved))}>
          <Notice>All existing files follow the policy.</Notice>
        </ApplyRetention>
      </Section>
      <PurgeHistory />
    </>
  );
}
