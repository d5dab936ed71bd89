import { lazy, Suspense, useState } from "react";
import { cn } from "@/components/ui/cn";
import { Spinner } from "@/components/ui/spinner";
import { api, errorMessage } from "@/lib/client/api";
import { wordForPeople } from "@/lib/client/word-for-people";
import { useChat } from "../chat-context";
import type { Values } from "./form-fields";
import { useAnswer } from "./use-answer";

const ChartCanvas = lazy(async () => ({
  default: (await import("@/components/viewers/chart/chart-canvas")).ChartCanvas,
}));

type Props = { name: string; input: Values; labels: Record<string, string> };

/** The chart as the form now describes it. Nothing is saved. */
export function ChartPreview({ name, input, labels }: Props) {
  const { conversationId } = useChat();
  const history = input.history as Values | undefined;
  const isReady = Boolean(input.artifactId || input.rows || input.sql) && !(history && !history.variables);
  const [drawError, setDrawError] = useState<unknown>();
  const { answer, error, isLoading } = useAnswer(isReady ? input : undefined, (json, signal) =>
    api("POST /api/tools/{name}/preview", { params: { name, conversationId }, json, signal }),
  );
  const failure = error ?? drawError;
  const words = !isReady
    ? "The chart appears here once it has data."
    : failure
      ? errorMessage(failure, labels)
      : undefined;
  return (
    <section aria-label="Preview" aria-busy={isLoading} className="min-w-0 lg:sticky lg:top-0 lg:self-start">
      <div className="relative grid h-72 place-items-center overflow-hidden rounded-xl border bg-surface">
        {words ? (
          <p
            role="status"
            className={cn("wrap-anywhere p-6 text-center text-[0.8125rem]", failure ? "text-danger" : "text-muted")}
          >
            {words}
          </p>
        ) : (
          <Suspense>{answer && <ChartCanvas chart={answer.chart} canZoom={false} onError={setDrawError} />}</Suspense>
        )}
        {isLoading && <Spinner className="absolute top-3 right-3" />}
      </div>
      {!words &&
        answer?.notes.map((note) => (
          <p key={note} className="wrap-anywhere mt-1.5 text-muted text-xs">
            {wordForPeople(note, labels)}
          </p>
        ))}
    </section>
  );
}
