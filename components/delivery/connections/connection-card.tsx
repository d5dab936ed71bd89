import { Trash2 } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { CopyButton } from "@/components/ui/copy-button";
import { Notice } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import type { ChannelInfo } from "@/lib/contract/channel";
import type { Connection, ConnectionManagement } from "@/lib/contract/connection";
import { CredentialsDialog } from "./credentials-dialog";
import { GrantsDialog } from "./grants-dialog";
import { LinkedAccounts } from "./linked-accounts";
import { RulesDialog } from "./rules-dialog";
import { refreshConnections } from "./use-connections";

function Webhook({ url, verifyToken }: { url: string; verifyToken: string }) {
  return (
    <div className="grid grid-cols-1 gap-1 border-t p-4">
      <h3 className="eyebrow">Receipts</h3>
      <p className="mb-1 text-muted">
        Save the app secret in the credentials. Then enter these in Meta's app dashboard, under WhatsApp →
        Configuration, and subscribe to “messages”.
      </p>
      {Object.entries({ "Callback URL": url, "Verify token": verifyToken }).map(([label, value]) => (
        <p key={label} className="flex items-center gap-2">
          <span className="w-24 shrink-0 text-muted">{label}</span>
          <code className="truncate text-xs">{value}</code>
          <CopyButton text={value} label={`Copy the ${label}`} />
        </p>
      ))}
    </div>
  );
}

function Controls({
  channel,
  connection,
  manage,
}: {
  channel: ChannelInfo;
  connection: Connection;
  manage: ConnectionManagement;
}) {
  const [dialog, setDialog] = useState<"credentials" | "rules" | "grants" | "delete">();
  const [testedAs, setTestedAs] = useState<string>();
  const close = () => setDialog(undefined);
  const params = { id: connection.id };
  const test = useAction(
    async () => {
      setTestedAs(undefined);
      setTestedAs((await api("POST /api/connections/{id}/test", { params })).accountName);
      await refreshConnections();
    },
    { inline: true },
  );

  function forgetTest() {
    test.clearError();
    setTestedAs(undefined);
  }

  return (
    <>
      <div className="flex flex-wrap gap-2">
        <Button busy={test.busy} onClick={test.run}>
          Test
        </Button>
        <Button onClick={() => setDialog("credentials")}>Credentials</Button>
        <Button onClick={() => setDialog("rules")}>Rules</Button>
        <Button onClick={() => setDialog("grants")}>Who may use it</Button>
        <IconButton label={`Remove ${connection.name}`} className="ml-auto" onClick={() => setDialog("delete")}>
          <Trash2 />
        </IconButton>
      </div>
      {test.error && <Notice tone="danger">{test.error}</Notice>}
      {testedAs !== undefined && <Notice tone="success">The credentials work for {testedAs}. Nothing was sent.</Notice>}
      {dialog === "credentials" && (
        <CredentialsDialog channel={channel} connection={connection} onSaved={forgetTest} onClose={close} />
      )}
      {dialog === "rules" && (
        <RulesDialog recipientsHint={channel.recipientsHint} connection={connection} rules={manage} onClose={close} />
      )}
      {dialog === "grants" && <GrantsDialog connection={connection} stored={manage.grants} onClose={close} />}
      {dialog === "delete" && (
        <ConfirmDialog
          title={`Remove ${connection.name}?`}
          description="Its credentials are erased, and what is waiting will not be sent. The ledger keeps its deliveries."
          confirmLabel="Remove"
          onConfirm={() => api("DELETE /api/connections/{id}", { params }).then(refreshConnections)}
          onClose={close}
        />
      )}
    </>
  );
}

export function ConnectionCard({ connection, channel }: { connection: Connection; channel: ChannelInfo }) {
  const { manage } = connection;
  return (
    <section aria-label={connection.name} className="card">
      <div className="grid grid-cols-1 gap-3 p-4">
        <div className="wrap-anywhere">
          <h2 className="font-medium text-base">{connection.name}</h2>
          <p className="text-muted">
            {manage ? (connection.accountName ?? "Not tested yet") : `Shared by ${connection.owner}`}
          </p>
        </div>
        {manage ? (
          <Controls channel={channel} connection={connection} manage={manage} />
        ) : (
          <p>You may: {connection.tools.map(({ title }) => title).join("; ")}.</p>
        )}
      </div>
      {manage?.webhookUrl && <Webhook url={manage.webhookUrl} verifyToken={connection.id} />}
      {connection.service === "pipedream" && <LinkedAccounts connectionId={connection.id} />}
    </section>
  );
}
