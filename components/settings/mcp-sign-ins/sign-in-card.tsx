"use client";

import { useState } from "react";
import { toast } from "sonner";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Notice } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { useAction } from "@/lib/client/use-action";
import { refresh } from "@/lib/client/use-api";
import type { McpSignIn } from "@/lib/contract/mcp";

export function SignInCard({ signIn, onSignedOut }: { signIn: McpSignIn; onSignedOut(): void }) {
  const { serverId, name, host, status, toolCount, problem } = signIn;
  const [isLeaving, setIsLeaving] = useState(false);
  const begin = useAction(async () => {
    location.assign((await api("POST /api/mcp-sign-ins/{serverId}", { params: { serverId } })).url);
  });

  async function signOut() {
    const { revoked } = await api("DELETE /api/mcp-sign-ins/{serverId}", { params: { serverId } });
    if (!revoked)
      toast(`Your sign-in is removed here, but ${name} did not confirm it. End it in your account there too.`);
    onSignedOut();
    await refresh("/api/mcp-sign-ins");
  }

  return (
    <section aria-label={name} className="card flex flex-col gap-3 p-4">
      <div className="flex flex-wrap items-center gap-2">
        <div className="min-w-40 flex-1">
          <div className="flex flex-wrap items-center gap-2">
            <h2 className="break-all font-semibold">{name}</h2>
            {status === "signed-in" && <Badge tone="success">Signed in</Badge>}
            {status === "ended" && <Badge tone="warning">Sign-in ended</Badge>}
          </div>
          <p className="mt-1 truncate text-muted text-xs">
            {host}
            {status === "signed-in" && ` · ${toolCount} ${toolCount === 1 ? "tool" : "tools"}`}
          </p>
        </div>
        {status !== "signed-out" && (
          <Button size="sm" onClick={() => setIsLeaving(true)}>
            Sign out
          </Button>
        )}
        {(status !== "signed-in" || problem) && (
          <Button size="sm" variant="primary" busy={begin.busy} onClick={begin.run}>
            {status === "signed-out" ? "Sign in" : "Sign in again"}
          </Button>
        )}
      </div>
      {status === "signed-in" && problem && <Notice tone="danger">{problem}</Notice>}
      {isLeaving && (
        <ConfirmDialog
          title={`Sign out of ${name}?`}
          description="Its tools leave your chats, and your tokens are revoked. The files that it made stay."
          confirmLabel="Sign out"
          onConfirm={signOut}
          onClose={() => setIsLeaving(false)}
        />
      )}
    </section>
  );
}
