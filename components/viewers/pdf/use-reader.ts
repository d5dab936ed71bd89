import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { ViewerProps } from "../viewer";
import { createReader, type Reader } from "./create-reader";
import { openDocument, type PasswordRequest } from "./open-document";

export function useReader({ source, mode, onError }: ViewerProps) {
  const container = useRef<HTMLDivElement>(null);
  const [reader, setReader] = useState<Reader>();
  const [passwordRequest, setPasswordRequest] = useState<PasswordRequest>();
  const fail = useEffectEvent(onError);

  useEffect(() => {
    const abort = new AbortController();
    const { signal } = abort;
    const onError = (error: unknown) => signal.aborted || fail(error);
    openDocument({ url: source.fileUrl, signal, onPassword: setPasswordRequest })
      .then((document) => {
        if (signal.aborted || !container.current) return;
        setPasswordRequest(undefined);
        const zoom = mode === "preview" ? "page-width" : "auto";
        setReader(createReader({ container: container.current, document, zoom, signal, onError }));
      })
      .catch(onError);
    return () => abort.abort();
  }, [source.fileUrl, mode]);

  return { container, reader, passwordRequest };
}

/** Calls `listener` on each of a reader's events of that name. */
export function useReaderEvent<Event>({ events }: Reader, name: string, listener: (event: Event) => void) {
  const onEvent = useEffectEvent(listener);
  useEffect(() => {
    const handle = (event: Event) => onEvent(event);
    events.on(name, handle);
    return () => events.off(name, handle);
  }, [events, name]);
}
