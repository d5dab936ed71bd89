import { ArrowDown } from "lucide-react";
import { useEffect, useEffectEvent, useRef } from "react";
import { toast } from "sonner";
import { Button, IconButton } from "@/components/ui/button";
import { ErrorState, Notice, Skeleton } from "@/components/ui/states";
import { useInView } from "@/lib/client/use-in-view";
import { useIsHydrated } from "@/lib/client/use-is-hydrated";
import { firstServed } from "./first-served";
import { Reply } from "./reply";
import type { ThreadState } from "./use-thread";
import { useThreadScroll } from "./use-thread-scroll";
import { UserMessage } from "./user-message";

function OlderMessages({ thread }: { thread: ThreadState }) {
  const box = useRef<HTMLDivElement>(null);
  const inView = useInView(box);
  const loadMore = useEffectEvent(thread.loadMore);
  useEffect(() => {
    if (inView) void loadMore();
  }, [inView]);
  return (
    <div ref={box} className="text-center [overflow-anchor:none]">
      <Button variant="ghost" size="sm" busy={thread.loadingMore && !thread.error} onClick={thread.loadMore}>
        Earlier messages
      </Button>
    </div>
  );
}

function Placeholder({ thread }: { thread: ThreadState }) {
  if (thread.messages?.length === 0)
    return <p className="py-16 text-center text-muted">There are no messages here yet.</p>;
  if (thread.error) return <ErrorState error={thread.error} onRetry={thread.reload} />;
  return (
    <div role="status" aria-label="Loading the conversation" className="grid gap-3">
      <Skeleton className="mb-4 ml-auto h-11 w-1/2 rounded-2xl" />
      <Skeleton />
      <Skeleton className="w-4/5" />
    </div>
  );
}

/** `targetId` is a message to scroll to; older pages are loaded until it is found. */
type Props = { thread: ThreadState; targetId?: string; onTargetReached(cleared: undefined): void };

export function Thread({ thread, targetId, onTargetReached }: Props) {
  const { messages = [], replying } = thread;
  const first = useIsHydrated() ? 0 : firstServed(messages);
  const scroll = useThreadScroll(messages[first]?.id);

  const lastId = messages.at(-1)?.id;
  const showOwnMessage = useEffectEvent(() => scroll.follow(true));
  useEffect(() => {
    if (lastId?.startsWith("local-")) showOwnMessage();
  }, [lastId]);

  const seek = useEffectEvent(() => {
    const element = document.getElementById(`message-${targetId}`);
    if (!element && thread.hasMore) return void thread.loadMore();
    onTargetReached(undefined);
    if (!element) return void toast("That message is in another branch.");
    scroll.follow(false);
    element.scrollIntoView({ block: "start" });
    element.focus({ preventScroll: true });
    element.animate({ background: ["var(--accent-soft)", "transparent"] }, { duration: 1800, easing: "ease-in" });
  });
  const pageCount = thread.pages?.length;
  useEffect(() => {
    if (targetId && pageCount) seek();
  }, [targetId, pageCount]);

  return (
    <div className="relative min-h-0 flex-1">
      <div
        ref={scroll.viewport}
        onScroll={scroll.onScroll}
        className="relative not-data-placed:flex h-full flex-col-reverse overflow-y-auto"
      >
        <div
          ref={scroll.content}
          className="mx-auto mb-auto flex w-full max-w-3xl flex-col gap-2 px-4 pt-2 pb-6 sm:px-7"
        >
          {thread.hasMore && <OlderMessages key={pageCount} thread={thread} />}
          {messages.length === first && <Placeholder thread={thread} />}
          {messages.slice(first).map((message, position) => (
            <article
              key={message.id}
              id={`message-${message.id}`}
              aria-label={message.role === "user" ? "Message" : "Reply"}
              aria-busy={message.status === "streaming"}
              tabIndex={-1}
              className="group/message -mx-2 scroll-mt-4 rounded-2xl px-2 py-1 outline-none"
            >
              {message.role === "user" ? (
                <UserMessage message={message} />
              ) : (
                <Reply
                  message={message}
                  isLatest={message.id === lastId}
                  isAnswer={messages[first + position - 1]?.role === "user"}
                />
              )}
            </article>
          ))}
          {replying && !thread.connected && <Notice tone="warning">The connection was lost. Reconnecting…</Notice>}
        </div>
      </div>
      <div className="pointer-events-none absolute inset-x-0 top-0 h-3 bg-linear-to-b from-canvas" />
      <div className="pointer-events-none absolute inset-x-0 bottom-0 h-5 bg-linear-to-t from-canvas" />
      <p role="status" className="sr-only">
        {replying ? "Vitrine is replying." : ""}
      </p>
      {!scroll.following && (
        <IconButton
          label="Go to the latest message"
          className="absolute bottom-3 left-1/2 -translate-x-1/2 rounded-full border bg-surface shadow-raised"
          onClick={() => scroll.follow(true)}
        >
          <ArrowDown />
        </IconButton>
      )}
    </div>
  );
}
