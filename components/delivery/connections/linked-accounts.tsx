import { ExternalLink } from "lucide-react";
import { type FormEvent, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice, Skeleton } from "@/components/ui/states";
import { api, apiUrl } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { useApi } from "@/lib/client/use-api";

/** The reader's own accounts at Pipedream. The list loads again when they come back from linking one. */
export function LinkedAccounts({ connectionId }: { connectionId: string }) {
  const path = apiUrl("/api/connections/{id}/accounts", { id: connectionId });
  const { data, error } = useApi(path, { shouldRetryOnError: false });
  const [app, setApp] = useState("");
  const [url, setUrl] = useState<string>();
  const link = useAction(async (event: FormEvent) => {
    event.preventDefault();
    setUrl((await api("POST /api/connections/{id}/accounts", { params: { id: connectionId }, json: { app } })).url);
  });

  return (
    <div className="grid gap-3 border-t p-4">
      <h3 className="eyebrow">Your linked accounts</h3>
      {error ? <Notice tone="danger">{error.message}</Notice> : !data && <Skeleton />}
      {data?.accounts.length === 0 && (
        <p className="text-muted">None yet. Actions run with the accounts that you link.</p>
      )}
      {data?.accounts.map((account) => (
        <p key={account.id} className="wrap-anywhere flex items-center gap-2">
          <Badge>{account.app}</Badge>
          {account.name}
          {!account.healthy && <Badge tone="danger">Link it again</Badge>}
        </p>
      ))}
      <form className="flex flex-wrap items-end gap-2" onSubmit={link.run}>
        <Field label="App">
          <Input
            required
            placeholder="gmail, slack_v2, …"
            value={app}
            onChange={(event) => setApp(event.target.value)}
          />
        </Field>
        <Button type="submit" busy={link.busy}>
          Link an account
        </Button>
        {url && (
          <Button asChild variant="primary">
            <a href={url} target="_blank" rel="noreferrer">
              Continue at Pipedream
              <ExternalLink />
            </a>
          </Button>
        )}
      </form>
    </div>
  );
}
