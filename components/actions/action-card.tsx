"use client";

import { useEffect, useRef } from "react";
import { MessageAttachments } from "@/components/chat/message-attachments";
import { ErrorState, Skeleton } from "@/components/ui/states";
import { refreshArtifacts } from "@/lib/client/artifacts";
import { useApi } from "@/lib/client/use-api";
import type { Action } from "@/lib/contract/action";
import { ActionFiles } from "./action-files";
import { ActionOutcome } from "./action-outcome";
import { ActionStatusBadge, isOpen, isWorking } from "./action-status";
import { ApprovalForm } from "./approval-form";

/** Milliseconds between looks. WhatsApp's receipts come after the sending. */
function refreshInterval(action: Action | undefined): number {
  if (!action) return 0;
  if (isWorking(action)) return 1000;
  const isRecent = Date.now() - Date.parse(action.updatedAt) < 600_000;
  return isOpen(action) || (action.status === "sent" && isRecent) ? 5000 : 0;
}

function Facts({ action }: { action: Action }) {
  const { fields, texts } = action.preview;
  const facts = [...fields, ...(action.canApprove ? [] : texts.filter(({ value }) => value))];
  if (facts.length === 0) return null;
  return (
    <dl className="grid grid-cols-[fit-content(35%)_minmax(0,1fr)] gap-x-4 gap-y-1.5">
      {facts.map(({ label, value }) => (
        <div key={label + value} className="contents">
          <dt className="wrap-anywhere text-muted">{label}</dt>
          <dd dir="auto" className="wrap-anywhere whitespace-pre-wrap">
            {value}
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** Follows an action from its request for approval to its outcome. */
export function ActionCard({ actionId }: { actionId: string }) {
  const { data: action, error, mutate } = useApi<Action>(`/api/actions/${actionId}`, { refreshInterval });
  const card = useRef<HTMLElement>(null);
  const wasOpen = useRef(false);

  useEffect(() => {
    if (!action) return;
    if (wasOpen.current && action.result?.artifacts?.length) void refreshArtifacts();
    wasOpen.current = isOpen(action);
  }, [action]);

  if (!action) {
    return error ? (
      <ErrorState className="card h-auto" error={error} onRetry={mutate} />
    ) : (
      <Skeleton className="h-32" />
    );
  }
  return (
    <article
      ref={card}
      tabIndex={-1}
      aria-label={action.title}
      className="card grid w-full grid-cols-1 gap-3 p-4 text-sm outline-none"
    >
      <header className="flex items-start justify-between gap-3">
        <p className="wrap-anywhere font-medium">{action.title}</p>
        <span role="status">
          <ActionStatusBadge action={action} />
        </span>
      </header>
      <Facts action={action} />
      <ActionFiles action={action} />
      {action.status === "awaiting_approval" ? (
        <ApprovalForm action={action} onDecided={() => card.current?.focus({ preventScroll: true })} />
      ) : (
        <ActionOutcome action={action} />
      )}
      <MessageAttachments artifacts={action.result?.artifacts ?? []} />
    </article>
  );
}
