import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { Section } from "@/components/ui/section";
import { api } from "@/lib/client/api";
import { formatDate, formatRelative } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import { refresh, useApi } from "@/lib/client/use-api";
import type { Invitation } from "@/lib/contract/admin";
import { RoleField } from "./edit-user-dialog";

const PATH = "/api/admin/invitations";

export function InviteDialog({ onClose }: { onClose(): void }) {
  const [made, setMade] = useState<Invitation & { url: string }>();

  async function invite(form: FormData) {
    const json = { email: String(form.get("email")), role: form.get("role") as Invitation["role"] };
    setMade(await api(`POST ${PATH}`, { json }));
    await refresh(PATH);
  }

  if (!made) {
    return (
      <FormDialog title="Invite someone" submitLabel="Create invitation" staysOpen onSubmit={invite} onClose={onClose}>
        <Field label="Email">
          <Input name="email" type="email" required />
        </Field>
        <RoleField initial="user" />
      </FormDialog>
    );
  }
  return (
    <Dialog
      title={`Send this link to ${made.email}`}
      description={`Vitrine sends no email, and shows the link only now. It works once, until ${formatDate(made.expiresAt)}.`}
      onClose={onClose}
    >
      <div className="flex items-center gap-1.5">
        <Input readOnly aria-label="Invitation link" value={made.url} onFocus={(event) => event.target.select()} />
        <CopyButton text={made.url} label="Copy link" />
      </div>
      <DialogActions>
        <Button onClick={onClose}>Done</Button>
      </DialogActions>
    </Dialog>
  );
}

export function OpenInvitations() {
  const invitations = useApi(PATH).data?.invitations;
  const withdraw = useAction((id: string) => api(`DELETE ${PATH}/{id}`, { params: { id } }).then(() => refresh(PATH)));
  if (!invitations?.length) return null;
  return (
    <Section title="Open invitations">
      <ul aria-label="Open invitations" className="card divide-y">
        {invitations.map(({ id, email, role, expiresAt }) => (
          <li key={id} className="flex items-center gap-2 px-4 py-2.5">
            <span className="truncate font-medium">{email}</span>
            {role === "admin" && <Badge tone="accent">Admin</Badge>}
            <span className="ml-auto shrink-0 text-muted text-xs">Expires {formatRelative(expiresAt)}</span>
            <Button size="sm" onClick={() => withdraw.run(id)}>
              Withdraw
            </Button>
          </li>
        ))}
      </ul>
    </Section>
  );
}
