import { Badge, type Tone } from "@/components/ui/badge";
import type { Action, ActionStatus } from "@/lib/contract/action";
import type { DeliveryResult } from "@/lib/contract/connection";

export const statusLooks: Record<ActionStatus, { label: string; tone: Tone }> = {
  awaiting_approval: { label: "Needs approval", tone: "warning" },
  queued: { label: "Queued", tone: "info" },
  running: { label: "Running", tone: "info" },
  sent: { label: "Sent", tone: "success" },
  done: { label: "Done", tone: "success" },
  failed: { label: "Failed", tone: "danger" },
  unknown: { label: "Outcome unknown", tone: "warning" },
  rejected: { label: "Rejected", tone: "neutral" },
  denied: { label: "Denied", tone: "danger" },
  expired: { label: "Expired", tone: "neutral" },
};

export const isWorking = ({ status }: Action) => status === "queued" || status === "running";
export const isOpen = (action: Action) => isWorking(action) || action.status === "awaiting_approval";

type Outcome = Pick<Action, "status" | "result">;

/** Empty for an action that is no delivery. */
export const deliveryResult = ({ status, result }: Outcome) => (status === "sent" ? result : {}) as DeliveryResult;

const cancellerOf = ({ status, result }: Outcome) => (status === "rejected" ? result?.cancelledBy : undefined);

/** "Approved by ada@…", "Rejected by …", and "Cancelled by …" after the approval if there was one. */
export function decisionsOf(action: Action): string[] {
  const canceller = cancellerOf(action);
  const verdict = action.status === "rejected" && !canceller ? "Rejected" : "Approved";
  return [
    ...(action.decidedBy ? [`${verdict} by ${action.decidedBy}`] : []),
    ...(canceller ? [`Cancelled by ${canceller}`] : []),
  ];
}

export function ActionStatusBadge({ action }: { action: Outcome }) {
  if (cancellerOf(action)) return <Badge tone="neutral">Cancelled</Badge>;
  const { label, tone } = statusLooks[action.status];
  const { receipts } = deliveryResult(action);
  return <Badge tone={tone}>{receipts?.read ? "Read" : receipts?.delivered ? "Delivered" : label}</Badge>;
}
