import { type FormEvent, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog, DialogActions } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { type ChannelService, channelLabels } from "@/lib/contract/channel";
import type { Connection } from "@/lib/contract/connection";
import { type Credential, serviceGuides } from "./service-guides";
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

type Props = { service: ChannelService; connection?: Connection; onClose(): void };

export function CredentialsDialog({ service, connection, onClose }: Props) {
  const guide = serviceGuides[service];
  const stored = connection?.manage;
  const inUse = guide.signIns.find(({ credentials }) => credentials.some(({ name }) => stored?.secrets.includes(name)));
  const [chosen, setChosen] = useState<string>();
  const signIn = inUse ?? guide.signIns.find(({ label }) => label === chosen) ?? guide.signIns[0];

  const save = useAction(
    async (event: FormEvent<HTMLFormElement>) => {
      event.preventDefault();
      const { name, ...entered } = Object.fromEntries(new FormData(event.currentTarget));
      const json = {
        name: String(name),
        settings: Object.fromEntries(Object.entries(entered).filter(([, value]) => value)),
      };
      if (connection) await changeConnection(connection.id, json);
      else await api("/api/connections", { json: { service, ...json } }).then(refreshConnections);
      onClose();
    },
    { inline: true },
  );

  const description = (
    <>
      Get the credentials from{" "}
      <a href={guide.console.url} target="_blank" rel="noreferrer" className="link">
        {guide.console.label}
      </a>
      . Secrets are stored encrypted and never shown again.
    </>
  );
  return (
    <Dialog
      title={connection ? "Credentials" : `Connect ${channelLabels[service]}`}
      description={description}
      onClose={onClose}
    >
      <form className="grid gap-4" onSubmit={save.run}>
        <Field label="Name" hint="Shown on approval cards, and to the model.">
          <Input name="name" required maxLength={100} autoComplete="off" defaultValue={connection?.name} />
        </Field>
        {!connection && guide.signIns.length > 1 && (
          <Field label="Sign in with">
            <Select value={signIn.label} onChange={(event) => setChosen(event.target.value)}>
              {guide.signIns.map(({ label }) => (
                <option key={label}>{label}</option>
              ))}
            </Select>
          </Field>
        )}
        {signIn.credentials.map((credential) => (
          <CredentialField key={credential.name} credential={credential} stored={stored} />
        ))}
        {save.error && <Notice tone="danger">{save.error}</Notice>}
        <DialogActions>
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" busy={save.busy}>
            Save
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
