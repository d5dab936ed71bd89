import type { ToolCardProps } from "@/components/chat/extensions";
import { ActionCard } from "./action-card";

/** Under a tool call in a chat. */
export default function ToolActionCard({ call }: ToolCardProps) {
  const action = call.output?.action;
  return <div className="w-full max-w-xl">{action && <ActionCard actionId={action.id} />}</div>;
}
