import { ChevronLeft, ChevronRight } from "lucide-react";
import { IconButton } from "@/components/ui/button";
import { useAction } from "@/lib/client/use-action";
import type { Message } from "@/lib/contract/conversation";
import { useChat } from "../chat-context";

const steps = [
  { by: -1, label: "Previous branch", Icon: ChevronLeft },
  { by: 1, label: "Next branch", Icon: ChevronRight },
] as const;

/** The button that was pressed has left with its message, so its twin in the new one takes the focus. */
function focusSwitcherOf(messageId: string, label: string) {
  const buttons = document.querySelectorAll<HTMLElement>(`#message-${messageId} [data-branch-step]:enabled`);
  ([...buttons].find(({ ariaLabel }) => ariaLabel === label) ?? buttons[0])?.focus();
}

/** Steps through the branches that edits and retries made at this message. */
export function BranchSwitcher({ message: { id, branchIds } }: { message: Message }) {
  const { canWrite, replying, switchBranch } = useChat();
  const go = useAction(async (messageId: string, label: string) => {
    await switchBranch(messageId);
    requestAnimationFrame(() => focusSwitcherOf(messageId, label));
  });
  if (!branchIds || !canWrite) return null;

  const position = branchIds.indexOf(id);
  const [previous, next] = steps.map(({ by, label, Icon }) => {
    const targetId = branchIds[position + by];
    return (
      <IconButton
        key={label}
        size="sm"
        label={label}
        data-branch-step
        disabled={!targetId || replying || go.busy}
        onClick={() => targetId && go.run(targetId, label)}
      >
        <Icon className="size-3.5" />
      </IconButton>
    );
  });
  return (
    <fieldset aria-label={`Branch ${position + 1} of ${branchIds.length}`} className="flex items-center">
      {previous}
      <span aria-hidden className="text-muted text-xs tabular-nums">
        {position + 1} / {branchIds.length}
      </span>
      {next}
    </fieldset>
  );
}
