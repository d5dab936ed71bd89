import { CircleAlert, CircleCheck } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { formatRelative } from "@/lib/client/format";
import type { Health } from "@/lib/contract/agent";

export function HealthBadge({ health }: { health: Health }) {
  return (
    <Badge tone={health.ok ? "success" : "danger"} title={`Checked ${formatRelative(health.checkedAt)}`}>
      {health.ok ? <CircleCheck /> : <CircleAlert />}
      {health.ok ? "Healthy" : "Not responding"}
    </Badge>
  );
}
