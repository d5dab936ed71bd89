import { Brain, RotateCcw, ScrollText } from "lucide-react";
import { Fragment, memo, Suspense } from "react";
import { MessageAttachments } from "@/components/artifacts/message-attachments";
import { MarkdownRenderer } from "@/components/markdown/markdown-renderer";
import { Button, IconButton } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/lib/client/use-action";
import { wordForPeople } from "@/lib/client/word-for-people";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import type { Message } from "@/lib/contract/conversation";
import { useChat } from "../chat-context";
import { useChatExtensions } from "../extensions";
import { NoModelNotice } from "../no-model-notice";
import { useChatModel } from "../use-chat-model";
import { MessageToolbar } from "./message-toolbar";
import { StepRow } from "./step-row";
import { textOfMessage, toolCallOf } from "./tool-calls";
import { ToolRow } from "./tool-row";
import { useLabels } from "./use-labels";

/** `isAnswer`: it follows a person's message. The calls that an agent leaves in a session cannot be retried. */
type Props = { message: Message; isLatest: boolean; isAnswer: boolean };

/** Text and tool calls in their order. Each file is shown once, under the call that first gave it. */
function Parts({ message, isLatest, isAnswer }: Props) {
  const { toolCards } = useChatExtensions();
  const streaming = message.status === "streaming";
  const shown = new Set<string>();
  const firstShowing = (artifacts: ArtifactMetadata[] = []) =>
    artifacts.filter(({ id }) => !shown.has(id) && shown.add(id));

  const parts = message.parts.map((part, position) => {
    const isGrowing = streaming && position === message.parts.findLastIndex(({ type }) => type !== "data-waiting");
    if (part.type === "text" && part.text) {
      return (
        <MarkdownRenderer key={position} allowImages streaming={isGrowing}>
          {part.text}
        </MarkdownRenderer>
      );
    }
    if (part.type === "reasoning" && part.text) {
      return (
        <StepRow key={position} icon={<Brain />} title={isGrowing ? "Thinking…" : "Thoughts"}>
          <MarkdownRenderer className="text-[0.8125rem] text-muted leading-6">{part.text}</MarkdownRenderer>
        </StepRow>
      );
    }
    if (part.type === "data-summary") {
      return (
        <StepRow key={position} icon={<ScrollText />} title="Earlier messages summarised">
          <p className="text-muted">
            They no longer fit the model's window. From here on, it gets this in their place:
          </p>
          <p className="wrap-anywhere whitespace-pre-wrap leading-6">{part.data.text}</p>
        </StepRow>
      );
    }
    if (part.type === "data-notice") {
      return (
        <Notice key={position} tone="warning">
          {part.data.message}
        </Notice>
      );
    }
    const call = toolCallOf(message, part, isAnswer);
    if (!call) return null;
    return (
      <Fragment key={position}>
        <ToolRow call={call} />
        {toolCards.map(({ accepts, Card }, card) => (
          <Suspense key={card}>{accepts(call) && <Card call={call} isLatest={isLatest} />}</Suspense>
        ))}
        {call.name !== "list_artifacts" && <MessageAttachments artifacts={firstShowing(call.output?.artifacts)} />}
      </Fragment>
    );
  });
  return (
    <>
      {parts}
      <MessageAttachments artifacts={firstShowing(message.artifacts)} />
    </>
  );
}

function Failure({ message, onRetry }: { message: Message; onRetry?(): void }) {
  const { models } = useChatModel();
  const labels = useLabels(message.parts.flatMap((part) => toolCallOf(message, part) ?? []).at(-1)?.name);
  if (message.error?.code === "no_model" && !models?.length) return <NoModelNotice />;
  const retry = (
    <Button size="sm" onClick={onRetry}>
      Try again
    </Button>
  );
  return (
    <Notice tone={message.status === "failed" ? "danger" : "warning"} action={onRetry && retry}>
      {message.error
        ? wordForPeople(message.error.message, labels)
        : "This reply was interrupted before it was finished."}
    </Notice>
  );
}

export const Reply = memo(function Reply({ message, isLatest, isAnswer }: Props) {
  const { messageActions } = useChatExtensions();
  const chat = useChat();
  const retry = useAction(() => {
    // The button leaves with the reply that it replaces.
    chat.draft.focus();
    return chat.retry();
  });
  const { status } = message;
  const { conversationId } = chat;
  const text = textOfMessage(message);
  const last = message.parts.at(-1);
  const failed = status === "failed" || status === "interrupted";
  const canRetry = isLatest && isAnswer && chat.canWrite;
  return (
    <div className="flex flex-col gap-2.5">
      <Parts message={message} isLatest={isLatest} isAnswer={isAnswer} />
      {failed && <Failure message={message} onRetry={canRetry ? retry.run : undefined} />}
      {status === "stopped" && <p className="text-muted text-xs">Stopped</p>}
      {status === "streaming" ? (
        <div className="-mt-1.5 flex min-h-7 items-center gap-2.5 text-[0.8125rem] text-muted">
          <span className="size-2.5 shrink-0 animate-pulse rounded-full bg-accent [animation-duration:1.1s]" />
          {last?.type === "data-waiting" && <p role="status">{last.data.message}</p>}
        </div>
      ) : (
        <MessageToolbar message={message} alwaysShown={isLatest} className="-mt-1.5 -ml-1.5">
          {text && <CopyButton text={text} />}
          {canRetry && !failed && (
            <IconButton size="sm" label="Retry" onClick={retry.run}>
              <RotateCcw className="size-3.5" />
            </IconButton>
          )}
          {text &&
            conversationId &&
            messageActions.map((Action, position) => (
              <Suspense key={position}>
                <Action message={message} text={text} conversationId={conversationId} />
              </Suspense>
            ))}
        </MessageToolbar>
      )}
    </div>
  );
});
