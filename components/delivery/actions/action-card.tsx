"use client";

import { useEffect, useRef, useState } from "react";
import { MessageAttachments } from "@/components/artifacts/message-attachments";
import { ErrorState, Skeleton } from "@/components/ui/states";
import { apiUrl } from "@/lib/client/api";
import { refreshArtifacts } from "@/lib/client/artifacts";
import { refresh, useApi } from "@/lib/client/use-api";
import type { Action } from "@/lib/contract/action";
import { TemplateOffer } from "../ledger/template-offer";
import { ActionFiles } from "./action-files";
import { ActionOutcome } from "./action-outcome";
import { ActionStatusBadge, isOpen, isWorking } from "./action-status";
import { ApprovalForm } from "./approval-form";
import { PENDING_PATH } from "./use-pending-approvals";

/** Milliseconds between looks. WhatsApp's receipts come after the sending. */
function intervalFor(action: Action): number {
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
  const [refreshInterval, setRefreshInterval] = useState(0);
  const { data: action, error, mutate } = useApi(apiUrl("/api/actions/{id}", { id: actionId }), { refreshInterval });
  const [templateActionId, setTemplateActionId] = useState<string>();
  const card = useRef<HTMLElement>(null);
  const wasOpen = useRef(false);
  const isWaiting = action?.status === "awaiting_approval";

  useEffect(() => {
    if (!action) return;
    setRefreshInterval(intervalFor(action));
    // The files that it made, and where the files that it took have gone.
    if (wasOpen.current && !isOpen(action)) void refreshArtifacts();
    wasOpen.current = isOpen(action);
  }, [action]);

  useEffect(() => {
    if (isWaiting) void refresh(PENDING_PATH);
  }, [isWaiting]);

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
      {isWaiting ? (
        <ApprovalForm action={action} onDecided={() => card.current?.focus({ preventScroll: true })} />
      ) : (
        <ActionOutcome action={action} />
      )}
      <MessageAttachments artifacts={action.result?.artifacts ?? []} />
      {templateActionId ? (
        <ActionCard actionId={templateActionId} />
      ) : (
        action.error?.code === "window_closed" && <TemplateOffer actionId={action.id} onAsked={setTemplateActionId} />
      )}
    </article>
  );
}
