import { X } from "lucide-react";
import { type FormEvent, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/lib/client/use-action";
import { useApi } from "@/lib/client/use-api";
import type { Connection, Grant } from "@/lib/contract/connection";
import { changeConnection } from "./use-connections";

type RowProps = { name: string; grant: Grant; tools: Connection["tools"]; onChange(grant?: Grant): void };

function GrantRow({ name, grant, tools, onChange }: RowProps) {
  const granted = grant.tools ?? tools.map((tool) => tool.name);
  const toggle = (tool: string, isOn: boolean) =>
    onChange({ ...grant, tools: isOn ? [...granted, tool] : granted.filter((other) => other !== tool) });
  return (
    <fieldset aria-label={name} className="grid min-w-0 gap-1.5 rounded-lg border p-3">
      <div className="flex items-center justify-between gap-2">
        <span className="wrap-anywhere font-medium">{name}</span>
        <IconButton size="sm" label={`Remove ${name}`} onClick={() => onChange()}>
          <X />
        </IconButton>
      </div>
      {tools.map((tool) => (
        <Checkbox
          key={tool.name}
          label={tool.title}
          checked={granted.includes(tool.name)}
          onChange={(event) => toggle(tool.name, event.target.checked)}
        />
      ))}
    </fieldset>
  );
}

const granteeOf = (grant: Grant) => grant.email ?? grant.projectId;

type Props = { connection: Connection; stored: Grant[]; onClose(): void };

export function GrantsDialog({ connection, stored, onClose }: Props) {
  const [grants, setGrants] = useState(stored);
  const [email, setEmail] = useState("");
  const projects = useApi("/api/projects").data?.projects ?? [];
  const including = (grant: Grant) =>
    grants.some((other) => granteeOf(other) === granteeOf(grant)) ? grants : [...grants, grant];
  const withTyped = () => (email ? including({ email, tools: null }) : grants);

  const save = useAction(() => changeConnection(connection.id, { grants: withTyped() }).then(onClose), {
    inline: true,
  });

  function addPerson(event: FormEvent) {
    event.preventDefault();
    setGrants(withTyped());
    setEmail("");
  }

  return (
    <Dialog
      title="Who may use it"
      description="They can ask to send through this connection, and never see its credentials."
      onClose={onClose}
    >
      <div className="grid grid-cols-1 gap-3">
        {grants.map((grant) => (
          <GrantRow
            key={granteeOf(grant)}
            name={grant.email ?? projects.find(({ id }) => id === grant.projectId)?.name ?? "A project"}
            grant={grant}
            tools={connection.tools}
            onChange={(changed) => setGrants(grants.flatMap((other) => (other === grant ? (changed ?? []) : other)))}
          />
        ))}
        <form className="flex items-end gap-2" onSubmit={addPerson}>
          <Field label="Add a person" className="flex-1">
            <Input
              type="email"
              required
              placeholder="Email address"
              value={email}
              onChange={(event) => setEmail(event.target.value)}
            />
          </Field>
          <Button type="submit">Add</Button>
        </form>
        {projects.length > 0 && (
          <Field label="Add a project" hint="Its editors and owners may use the connection.">
            <Select value="" onChange={(event) => setGrants(including({ projectId: event.target.value, tools: null }))}>
              <option value="">Choose…</option>
              {projects.map(({ id, name }) => (
                <option key={id} value={id}>
                  {name}
                </option>
              ))}
            </Select>
          </Field>
        )}
        {save.error && <Notice tone="danger">{save.error}</Notice>}
      </div>
      <DialogActions>
        <Button onClick={onClose}>Cancel</Button>
        <Button variant="primary" busy={save.busy} onClick={save.run}>
          Save
        </Button>
      </DialogActions>
    </Dialog>
  );
}
