import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { api } from "@/lib/client/api";
import { useAccount } from "@/lib/client/use-api";
import type { Scope } from "@/lib/contract/account";

const scopeHints: Record<Scope, string> = {
  read: "List, download and inspect files and conversations.",
  write: "Upload, change, share and delete.",
  tools: "Run tools.",
  approve: "Approve deliveries without asking a person.",
  admin: "Manage this installation.",
};
const usualScopes = ["read", "write", "tools"];

function Snippet({ label, text }: { label: string; text: string }) {
  return (
    <div className="mb-3">
      <p className="eyebrow mb-1">{label}</p>
      <div className="flex items-start gap-2 rounded-xl border bg-sunken py-1.5 pr-1.5 pl-3">
        <code className="min-w-0 flex-1 select-all break-all py-1.5 text-xs">{text}</code>
        <CopyButton text={text} label={`Copy: ${label}`} />
      </div>
    </div>
  );
}

export function NewKeyDialog({ onCreated, onClose }: { onCreated(): unknown; onClose(): void }) {
  const isAdmin = useAccount()?.role === "admin";
  const [key, setKey] = useState<string>();

  async function create(form: FormData) {
    const json = { name: String(form.get("name")), scopes: form.getAll("scopes") as Scope[] };
    if (json.scopes.length === 0) throw new Error("Choose at least one scope.");
    setKey((await api("POST /api/keys", { json })).key);
    await onCreated();
  }

  if (key) {
    return (
      <Dialog title="Your new key" description="Copy it now. It will not be shown again." onClose={onClose}>
        <Snippet label="Key" text={key} />
        <Snippet label="Try it" text={`curl -H "Authorization: Bearer ${key}" ${location.origin}/api/artifacts`} />
        <DialogActions>
          <Button variant="primary" autoFocus onClick={onClose}>
            Done
          </Button>
        </DialogActions>
      </Dialog>
    );
  }
  return (
    <FormDialog title="New API key" submitLabel="Create key" onSubmit={create} staysOpen onClose={onClose}>
      <Field label="Name" hint="What will use it.">
        <Input name="name" required maxLength={100} autoComplete="off" />
      </Field>
      <fieldset className="grid gap-2.5">
        <legend className="mb-2 font-medium text-[0.8125rem]">Scopes</legend>
        {Object.entries(scopeHints)
          .filter(([scope]) => scope !== "admin" || isAdmin)
          .map(([scope, hint]) => (
            <Checkbox
              key={scope}
              name="scopes"
              value={scope}
              label={scope}
              hint={hint}
              defaultChecked={usualScopes.includes(scope)}
            />
          ))}
      </fieldset>
    </FormDialog>
  );
}
