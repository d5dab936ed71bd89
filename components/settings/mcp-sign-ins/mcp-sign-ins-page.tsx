"use client";

import { Plug } from "lucide-react";
import { useEffect, useState } from "react";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, ErrorState, LoadingState, Notice } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { refresh, useApi } from "@/lib/client/use-api";
import { SignInCard } from "./sign-in-card";

type Outcome = { tone: "accent" | "danger"; text: string };

/** Finishes the sign-in from which an authorisation server has just sent the person back. */
function useReturnFromSignIn() {
  const [outcome, setOutcome] = useState<Outcome>();
  useEffect(() => {
    const { state, code, iss, error } = Object.fromEntries(new URLSearchParams(location.search));
    if (!state) return;
    // The code is good once, so a reload must not send it again.
    history.replaceState(null, "", location.pathname);
    setOutcome({ tone: "accent", text: "Finishing your sign-in…" });
    api("POST /api/mcp-sign-ins", { json: { state, code, iss, error } }).then(
      async ({ name }) => {
        await refresh("/api/mcp-sign-ins");
        setOutcome({ tone: "accent", text: `You are signed in to ${name}. Its tools are now in your chats.` });
      },
      (failure: Error) => setOutcome({ tone: "danger", text: failure.message }),
    );
  }, []);
  return { outcome, clear: () => setOutcome(undefined) };
}

export function McpSignInsPage() {
  const { data, error, mutate } = useApi("/api/mcp-sign-ins");
  const { outcome, clear } = useReturnFromSignIn();
  return (
    <>
      <PageHeader
        title="MCP sign-ins"
        description="These services work with your own account. Sign in to one, and its tools act as you in your chats."
      />
      <div className="flex flex-col gap-4">
        {outcome && <Notice tone={outcome.tone}>{outcome.text}</Notice>}
        {!data && (error ? <ErrorState error={error} onRetry={mutate} /> : <LoadingState className="h-48" />)}
        {data?.signIns.length === 0 && (
          <EmptyState icon={Plug} title="Nothing to sign in to" className="card h-auto py-14">
            When an admin adds an MCP server that asks for a sign-in, it appears here.
          </EmptyState>
        )}
        {data?.signIns.map((signIn) => (
          <SignInCard key={signIn.serverId} signIn={signIn} onSignedOut={clear} />
        ))}
      </div>
    </>
  );
}
