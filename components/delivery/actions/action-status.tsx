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

export function ActionStatusBadge({ action }: { action: Outcome }) {
  const { label, tone } = statusLooks[action.status];
  const { receipts } = deliveryResult(action);
  return <Badge tone={tone}>{receipts?.read ? "Read" : receipts?.delivered ? "Delivered" : label}</Badge>;
}
