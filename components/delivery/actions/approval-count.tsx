"use client";

import { Badge } from "@/components/ui/badge";
import { usePendingApprovals } from "./use-pending-approvals";

export function ApprovalCount() {
  const { data } = usePendingApprovals();
  const count = data?.actions.filter(({ canApprove }) => canApprove).length;
  if (!count) return null;
  return (
    <Badge tone="warning" className="ml-auto">
      {count}
      {data?.nextCursor && "+"}
      <span className="sr-only"> waiting</span>
    </Badge>
  );
}
