import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/lib/client/use-action";
import { agentNameOf } from "@/lib/contract/agent-tool-name";
import { useChat } from "../chat-context";
import type { ToolCardProps } from "../extensions";

/** Says that an agent's task is paused on a question, and offers the way out of it. */
export default function QuestionCard({ call, isLatest }: ToolCardProps) {
  const { canWrite, replying, send } = useChat();
  const cancel = useAction(() =>
    send({ text: "Cancel the task.", tool: { name: call.name, input: { message: "", cancel: true } } }),
  );
  if (!isLatest || !canWrite || replying) return null;
  const button = (
    <Button size="sm" busy={cancel.busy} onClick={cancel.run}>
      Cancel the task
    </Button>
  );
  return (
    <Notice tone="accent" action={button}>
      @{agentNameOf(call.name)} has a question. Answer it in your next message.
    </Notice>
  );
}
