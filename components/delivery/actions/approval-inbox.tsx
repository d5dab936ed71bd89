"use client";

import { Inbox } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, ErrorState, LoadingState, Notice } from "@/components/ui/states";
import { ActionCard } from "./action-card";
import { usePendingApprovals } from "./use-pending-approvals";

export function ApprovalInbox() {
  const { data, error, mutate } = usePendingApprovals();
  // A card stays after its decision, so that the outcome is seen; new ones go last, so that no button moves.
  const [shown, setShown] = useState<string[]>([]);
  const arrived = data?.actions.map(({ id }) => id).filter((id) => !shown.includes(id)) ?? [];
  if (arrived.length > 0) setShown([...shown, ...arrived]);

  return (
    <div className="mx-auto max-w-2xl">
      <PageHeader
        title="Approvals"
        description="Requests from chats, programs and agents. Nothing here happens until someone approves it."
        actions={
          <Button asChild>
            <Link href="/deliveries">Delivery ledger</Link>
          </Button>
        }
      />
      {!data && (error ? <ErrorState error={error} onRetry={mutate} /> : <LoadingState />)}
      {data && shown.length === 0 && (
        <EmptyState icon={Inbox} title="Nothing is waiting">
          When a model or a program wants to send something, it appears here.
        </EmptyState>
      )}
      <div className="grid grid-cols-1 gap-4">
        {shown.map((id) => (
          <ActionCard key={id} actionId={id} />
        ))}
        {data?.nextCursor && <Notice>Older requests appear as you decide these.</Notice>}
      </div>
    </div>
  );
}
