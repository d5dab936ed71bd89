import { toast } from "sonner";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Loaded } from "@/components/ui/loaded";
import { Section } from "@/components/ui/section";
import { api } from "@/lib/client/api";
import { formatCount, formatDate, formatRelative } from "@/lib/client/format";
import { useAction } from "@/lib/client/use-action";
import { refresh, useApi } from "@/lib/client/use-api";
import type { Session } from "@/lib/contract/account";
import { describeBrowser } from "./describe-browser";

const PATH = "/api/me/sessions";

function SessionRow({ session }: { session: Session }) {
  const browser = describeBrowser(session.userAgent);
  const end = useAction(() =>
    api("DELETE /api/me/sessions/{id}", { params: { id: session.id } }).finally(() => refresh(PATH)),
  );
  return (
    <li className="flex items-center gap-3 px-4 py-3">
      <div className="min-w-0 flex-1">
        <p className="font-medium" title={session.userAgent}>
          {browser}
        </p>
        <p className="wrap-anywhere text-muted text-xs">
          Signed in on {formatDate(session.createdAt)} from {session.address}
          {!session.isCurrent && ` · Last used ${formatRelative(session.lastUsedAt)}`}
        </p>
      </div>
      {session.isCurrent ? (
        <Badge tone="accent">This browser</Badge>
      ) : (
        <Button size="sm" aria-label={`Sign out ${browser}`} busy={end.busy} onClick={end.run}>
          Sign out
        </Button>
      )}
    </li>
  );
}

export function SessionsSection() {
  const list = useApi(PATH);
  const endOthers = useAction(async () => {
    const { ended } = await api(`DELETE ${PATH}`);
    await refresh(PATH);
    toast.success(`${formatCount(ended, "session")} ended`);
  });
  const action = list.data?.sessions.some(({ isCurrent }) => !isCurrent) && (
    <Button size="sm" busy={endOthers.busy} onClick={endOthers.run}>
      Sign out everywhere else
    </Button>
  );
  return (
    <Section title="Sessions" description="Where you are signed in. A session lasts 30 days." action={action}>
      <Loaded from={list}>
        {({ sessions }) => (
          <ul aria-label="Sessions" className="card divide-y">
            {sessions
              .toSorted((a, b) => Number(b.isCurrent) - Number(a.isCurrent))
              .map((session) => (
                <SessionRow key={session.id} session={session} />
              ))}
          </ul>
        )}
      </Loaded>
    </Section>
  );
}
