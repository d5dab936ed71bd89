import { useState } from "react";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Select } from "@/components/ui/input";
import { api } from "@/lib/client/api";
import type { ChannelInfo, Credential } from "@/lib/contract/channel";
import type { Connection } from "@/lib/contract/connection";
import { changeConnection, refreshConnections } from "./use-connections";

function CredentialField({ credential, stored }: { credential: Credential; stored: Connection["manage"] }) {
  const { name, label, hint, secret, optional, choices } = credential;
  const isKept = stored?.secrets.includes(name);
  return (
    <Field label={optional ? `${label} (optional)` : label} hint={hint}>
      {choices ? (
        <Select name={name} defaultValue={stored?.settings[name]}>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </Select>
      ) : (
        <Input
          name={name}
          type={secret ? "password" : "text"}
          autoComplete={secret ? "new-password" : "off"}
          required={!optional && !isKept}
          defaultValue={stored?.settings[name]}
          placeholder={isKept ? "Stored. Leave empty to keep it." : undefined}
        />
      )}
    </Field>
  );
}

type Props = { channel: ChannelInfo; connection?: Connection; onSaved?(): void; onClose(): void };

export function CredentialsDialog({ channel, connection, onSaved, onClose }: Props) {
  const stored = connection?.manage;
  const inUse = channel.signIns.find(({ credentials }) =>
    credentials.some(({ name }) => stored?.secrets.includes(name)),
  );
  const [chosen, setChosen] = useState<string>();
  const signIn = inUse ?? channel.signIns.find(({ label }) => label === chosen) ?? channel.signIns[0];

  async function save(form: FormData) {
    const { name, ...entered } = Object.fromEntries(form);
    const json = {
      name: String(name),
      settings: Object.fromEntries(Object.entries(entered).filter(([, value]) => value)),
    };
    if (connection) await changeConnection(connection.id, json);
    else await api("POST /api/connections", { json: { service: channel.service, ...json } }).then(refreshConnections);
    onSaved?.();
  }

  const description = (
    <>
      Get the credentials from{" "}
      <a href={channel.console.url} target="_blank" rel="noreferrer" className="link">
        {channel.console.label}
      </a>
      . Secrets are stored encrypted and never shown again.
    </>
  );
  return (
    <FormDialog
      title={connection ? "Credentials" : `Connect ${channel.label}`}
      description={description}
      submitLabel="Save"
      onSubmit={save}
      onClose={onClose}
    >
      <Field label="Name" hint="Shown on approval cards, and to the model.">
        <Input name="name" required maxLength={100} autoComplete="off" defaultValue={connection?.name} />
      </Field>
      {!connection && channel.signIns.length > 1 && (
        <Field label="Sign in with">
          <Select value={signIn.label} onChange={(event) => setChosen(event.target.value)}>
            {channel.signIns.map(({ label }) => (
              <option key={label}>{label}</option>
            ))}
          </Select>
        </Field>
      )}
      {signIn.credentials.map((credential) => (
        <CredentialField key={credential.name} credential={credential} stored={stored} />
      ))}
    </FormDialog>
  );
}
