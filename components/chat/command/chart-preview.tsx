import { lazy, Suspense, useState } from "react";
import useSWRImmutable from "swr/immutable";
import { cn } from "@/components/ui/cn";
import { Spinner } from "@/components/ui/spinner";
import { api, errorMessage } from "@/lib/client/api";
import { useDebounced } from "@/lib/client/use-debounced";
import { wordForPeople } from "@/lib/client/word-for-people";
import { useChat } from "../chat-context";
import type { Values } from "./form-fields";

const ChartCanvas = lazy(async () => ({
  default: (await import("@/components/viewers/chart/chart-canvas")).ChartCanvas,
}));

type Props = { name: string; input: Values; labels: Record<string, string> };

/** The chart as the form now describes it. Nothing is saved. */
export function ChartPreview({ name, input, labels }: Props) {
  const { conversationId } = useChat();
  const history = input.history as Values | undefined;
  const isReady = Boolean(input.artifactId || input.rows || input.sql) && !(history && !history.variables);
  const body = useDebounced(isReady ? JSON.stringify(input) : "");
  const [drawError, setDrawError] = useState<unknown>();
  const { data, error, isLoading } = useSWRImmutable(
    body ? ["preview", name, body] : null,
    () => api("POST /api/tools/{name}/preview", { params: { name, conversationId }, json: JSON.parse(body) as Values }),
    { keepPreviousData: true, shouldRetryOnError: false },
  );
  const failure = error ?? drawError;
  const words = !body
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
          <Suspense>{data && <ChartCanvas chart={data.chart} canZoom={false} onError={setDrawError} />}</Suspense>
        )}
        {isLoading && <Spinner className="absolute top-3 right-3" />}
      </div>
      {!words &&
        data?.notes.map((note) => (
          <p key={note} className="wrap-anywhere mt-1.5 text-muted text-xs">
            {wordForPeople(note, labels)}
          </p>
        ))}
    </section>
  );
}
