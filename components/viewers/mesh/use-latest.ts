import { useEffect, useEffectEvent, useState } from "react";

/**
 * Loads the value for the newest `key`, one request at a time, so that dragging a slider skips what it passes. The
 * last value stays until the next has come. An undefined key loads nothing.
 */
export function useLatest<Value>(key: string | undefined, load: () => Promise<Value>) {
  const [settled, setSettled] = useState<{ key?: string; value?: Value; error?: unknown }>({});
  const [isLoading, setLoading] = useState(false);
  const start = useEffectEvent(async () => {
    setLoading(true);
    try {
      setSettled({ key, value: await load() });
    } catch (error) {
      setSettled(({ value }) => ({ key, value, error }));
    }
    setLoading(false);
  });
  const isCurrent = settled.key === key;
  useEffect(() => {
    if (key !== undefined && !isCurrent && !isLoading) start();
  }, [key, isCurrent, isLoading]);

  return {
    latest: settled.value,
    /** The value for this very key. */
    current: isCurrent && !settled.error ? settled.value : undefined,
    error: isCurrent ? settled.error : undefined,
    retry: () => setSettled(({ value }) => ({ value })),
  };
}
