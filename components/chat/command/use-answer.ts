import { useEffect, useEffectEvent, useState } from "react";
import { useDebounced } from "@/lib/client/use-debounced";
import type { Values } from "./form-fields";

type Settled<Answer> = { body?: string; answer?: Answer; error?: unknown };

/**
 * What the server makes of an input that is being typed. A request that a later one overtakes is given up, so that it
 * does not hold a worker. The last answer stays until the next arrives. Without an input there is none.
 */
export function useAnswer<Answer>(
  input: Values | undefined,
  ask: (json: Values, signal: AbortSignal) => Promise<Answer>,
) {
  const body = useDebounced(input && JSON.stringify(input));
  const [settled, setSettled] = useState<Settled<Answer>>({});
  const askNow = useEffectEvent(ask);

  useEffect(() => {
    if (!body) return setSettled({});
    const stop = new AbortController();
    askNow(JSON.parse(body), stop.signal).then(
      (answer) => stop.signal.aborted || setSettled({ body, answer }),
      (error) => stop.signal.aborted || setSettled(({ answer }) => ({ body, answer, error })),
    );
    return () => stop.abort();
  }, [body]);

  const isLoading = body !== settled.body;
  return { answer: input && settled.answer, error: isLoading ? undefined : settled.error, isLoading };
}
